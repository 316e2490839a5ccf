import sys

from qfcli.main import main

sys.exit(main())
