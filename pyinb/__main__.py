from pyinb.cli import main

main()
