/* Reading a file, for the examples in C. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

/* Returns the file's size. It ends the program unless the whole file fits. */
static inline size_t read_file(const char* path, void* room, size_t capacity) {
  FILE* const file = fopen(path, "rb");
  const size_t size = file == NULL ? 0 : fread(room, 1, capacity, file);
  if (file == NULL || feof(file) == 0) {
    fprintf(stderr, "cannot read all of %s\n", path);
    _Exit(2);
  }
  fclose(file);
  return size;
}
