program main
  call print_release()
end program
