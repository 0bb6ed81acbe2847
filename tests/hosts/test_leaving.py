import http.client
import re
from contextlib import closing
from urllib.parse import urlsplit

from tests.driving import serve, wait_until


def test_a_reader_who_leaves_while_a_chapter_runs_holds_no_kernel():
    with serve() as site:
        with closing(http.client.HTTPConnection(urlsplit(site.url).netloc)) as connection:
            connection.request("GET", "/wargame-odds.ipynb")
            html = ""
            with connection.getresponse() as response:
                while not re.search(r'"kernelId": "[\w-]+"', html):
                    html += response.read1().decode(errors="ignore")
                assert "</html>" not in html
                kernel = site.kernel_of(html)
        # Sooner than an abandoned kernel is reaped.
        assert wait_until(lambda: not kernel.is_running(), seconds=30)
        assert "Traceback" not in site.log
