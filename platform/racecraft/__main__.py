from racecraft.cli import main

main()
