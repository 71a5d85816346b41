add_executable(verify_image verify_image.cpp)
target_link_libraries(verify_image PRIVATE hbs::verify hbs_warnings)

add_executable(sign_in_memory sign_in_memory.cpp)
target_link_libraries(sign_in_memory PRIVATE hbs::hbs hbs_warnings)
add_test(NAME "example sign_in_memory" COMMAND sign_in_memory)

add_executable(own_store own_store.cpp)
target_link_libraries(own_store PRIVATE hbs::hbs hbs_warnings)
add_test(NAME "example own_store" COMMAND own_store)

if(TARGET hbs_command)
  add_test(NAME "example verify_image" COMMAND sh -ec [[
    folder=$(mktemp -d); trap 'rm -rf "$folder"' EXIT; cd "$folder"
    export XDG_STATE_HOME=$folder
    "$0" keygen key; "$0" pubkey key --format raw -o raw; "$0" sign key "$1" -o sig
    "$1" raw "$1" sig
    if "$1" raw "$0" sig; then exit 1; fi]] $<TARGET_FILE:hbs_command> $<TARGET_FILE:verify_image>)
endif()
