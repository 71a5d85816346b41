# The firmware for Campos et al.: one program for each design and hash, built only on request.
add_custom_target(hbs_campos_firmware)
add_dependencies(hbs_campos_firmware hbs_kernels)

function(hbs_campos_firmware hash)
  foreach(design IN LISTS ARGN)
    set(name campos_${design}_${hash})
    hbs_firmware(${name} SOURCES firmware.cpp FLAGS -DHBS_DESIGN=${design} -DHBS_HASH=${hash})
    add_dependencies(hbs_campos_firmware ${name})
  endforeach()
endfunction()

foreach(hash gimli keccak22 keccak12 sha256)
  hbs_campos_firmware(${hash} robust simple pre lms16 lms256)
endforeach()
hbs_campos_firmware(shake256 robust simple lms16 lms256)
hbs_campos_firmware(counted simple lms16)
