! A library of someone else's, which is built on the module.
subroutine print_release()
  use clover
  print "(a)", clover_version()
end subroutine
