"""`crewsolve serve`"""

import io
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click
import segno
import uvicorn

from crewsolve.analysis.engines import load_engine, load_general_search
from crewsolve.commands import common
from crewsolve.report.text import plain
from crewsolve.web.address import USUAL_PORT, Address, listen


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 takes any.  [default: {USUAL_PORT} if free]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--lan", is_flag=True, help="Let phones on this network in, by a QR code that holds a secret.")
def command(folder: Path, port: int | None, no_browser: bool, lan: bool) -> None:
    """Open the app: enter a lost hand by tapping, try other cards, get advice, practise.

    Attempts are kept as .crew files in FOLDER, which is made if need be. By default it is the current one.

    \b
        crewsolve serve campaign --lan
    """
    listener, address = listen(port, lan=lan)
    with listener:
        folder.mkdir(parents=True, exist_ok=True)
        common.announce_compiling()
        load_engine()
        load_general_search()
        common.announce_compiling_crew()
        from crewsolve.web.app import make_app  # This loads the crew.

        config = uvicorn.Config(
            make_app(folder, address),
            ws="none",
            lifespan="off",
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        _announce(folder, address)
        if not no_browser:
            # A browser in the terminal would not return until it is closed.
            Thread(target=webbrowser.open, args=[address.url()], daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _announce(folder: Path, address: Address) -> None:
    if address.lan:
        code = io.StringIO()
        segno.make(address.url(address.lan[0]), micro=False).terminal(code, compact=True, border=2)
        common.print_line(
            f"{code.getvalue()}Scan this with each phone, or open {address.url(address.lan[0])}"
        )
        for other in address.lan[1:]:
            common.print_line(f"On another network of this machine: {address.url(other)}")
    common.print_line(f"Serving {plain(folder.resolve())} at {address.url()} (Ctrl-C stops it)")
