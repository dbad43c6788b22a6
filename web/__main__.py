"""Build the page into build/web, and serve it on this machine."""

import argparse
import sys
from contextlib import suppress

from web.build import SITE, BuildError, build, is_up_to_date
from web.serve import server


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m web", description=__doc__)
    parser.add_argument("--build-only", action="store_true", help="do not serve it")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    options = parser.parse_args()
    if not is_up_to_date():
        print("Building the page; the first time needs the internet.", flush=True)
        try:
            build()
        except BuildError as error:
            sys.exit(f"The page was not built: {error}.")
    print(f"The page is in {SITE}", flush=True)
    if not options.build_only:
        serve(options.port)


def serve(port: int) -> None:
    try:
        listening = server(SITE, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {port} cannot be used ({error}); choose another with --port.")
    print(f"Open http://127.0.0.1:{listening.server_port}/ in a browser. Ctrl+C stops serving.", flush=True)
    with listening, suppress(KeyboardInterrupt):
        listening.serve_forever()


if __name__ == "__main__":
    main()
