from crawldb.cli import main

main()
