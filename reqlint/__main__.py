from reqlint.cli.main import main

raise SystemExit(main())
