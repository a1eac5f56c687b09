from citetree.cli import main

main()
