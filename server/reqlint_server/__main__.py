from reqlint_server.main import main

main()
