import io
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from zeolit.web.app import create_app
from zeolit.web.bench import opened_bench

RECIPE = (
    "{name} was synthesized from a gel of molar composition {gel} : 0.5 TEAOH : 30 H2O. "
    "The gel was crystallized in an autoclave at {celsius} °C for 48 h."
)


@pytest.fixture
def doubtful():
    """An invented article whose three recipes wait: each product needs a missing element."""
    runs = [
        ("SAPO-34", "1 Al2O3 : 1 P2O5", 200),
        ("SAPO-5", "1 Al2O3 : 1.1 P2O5", 180),
        ("SAPO-11", "1 Al2O3 : 0.9 P2O5", 190),
    ]
    recipes = [RECIPE.format(name=name, gel=gel, celsius=heat) for name, gel, heat in runs]
    head = "# Invented example: three phosphates\n\nDOI: 10.5555/invented.7\n\n## Synthesis"
    return "\n\n".join([head, *recipes])


@pytest.fixture
def client():
    with opened_bench(None, 0, 1) as bench:
        yield create_app(bench).test_client()


@pytest.fixture
def upload(client):
    """Post files, by name, and give the page that the work ends in."""

    def post(address, files, **fields):
        sent = [
            (io.BytesIO(x if isinstance(x, bytes) else x.encode()), n) for n, x in files.items()
        ]
        response = client.post(address, data={"files": sent, **fields}, follow_redirects=True)
        while "<progress" in response.text:
            time.sleep(0.05)
            response = client.get(response.request.path)
        return response

    return post


@pytest.fixture
def server():
    """The address of a real `zeolit serve`, which has to end cleanly on Ctrl-C."""
    command = [sys.executable, "-m", "zeolit", "serve", "--port", "0"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0]
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0
        finally:
            process.kill()


@pytest.fixture
def page(server):
    """Chromium at the workbench. A script's error, or a request to anywhere else, fails."""
    from playwright.sync_api import expect, sync_playwright

    if not (chromium := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    expect.set_options(timeout=240_000)  # Kernels may have to be compiled.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab, errors, asked = browser.new_page(viewport={"width": 1280, "height": 800}), [], []
        tab.set_default_timeout(240_000)
        tab.on("pageerror", lambda error: errors.append(error))
        tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
        tab.on("request", lambda request: asked.append(request.url))
        tab.goto(server)
        yield tab
        browser.close()
    assert errors == []
    assert [url for url in asked if not url.startswith((server, "data:", "blob:"))] == []


@pytest.fixture
def shoot(page):
    """Save a screenshot in the folder SCREENSHOTS, if that is set."""

    def save(name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)

    return save
