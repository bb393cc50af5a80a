"""Start the workbench, open the pages of N known frameworks, and stop it: visitor.py N"""

import re
import subprocess
import sys
from urllib.request import urlopen

import zeolit

command = [sys.executable, "-m", "zeolit", "serve", "--port", "0"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
    try:
        address = re.search(r"http://\S+", server.stderr.readline())[0]
        for code in zeolit.labels()["framework"].drop_duplicates()[: int(sys.argv[1])]:
            with urlopen(f"{address}structure?code={code}") as page:
                page.read()
    finally:
        server.terminate()
