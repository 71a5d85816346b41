# Shows Doxygen a header as users see it: without the inline namespace of the instruction set, and
# without the private part of a class.
s/::inline HBS_ISA//
/^ private:$/,/^\(};\| public:\)/{
  /^\(};\| public:\)/!s/.*//
}
