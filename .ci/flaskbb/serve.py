"""Run by FlaskBB's own Python: serve.py SETTINGS COMMAND...

Serves the forum on a free port of loopback for as long as the command runs, and exits as it does.
"""

import io
import logging
import os
import subprocess
import sys
import threading
from contextlib import redirect_stdout

from flaskbb import create_app
from flaskbb.utils.settings import flaskbb_config
from werkzeug.serving import make_server

settings, *command = sys.argv[1:]
logging.getLogger("werkzeug").setLevel(logging.WARNING)
app = create_app(settings)
with app.app_context():
    flaskbb_config["ACTIVATE_ACCOUNT"] = False  # no mail could reach a new member
server = make_server("127.0.0.1", 0, app, threaded=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
address = f"http://127.0.0.1:{server.server_port}/"
with redirect_stdout(io.StringIO()):  # FlaskBB prints as it serves
    sys.exit(subprocess.call(command, env={**os.environ, "FLASKBB_URL": address}))
