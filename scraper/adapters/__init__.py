"""One adapter for each forum software, and how the right one is found."""

import re

from ..adapter import Adapter, Thread
from ..document import Document, text_of
from ..errors import BotWall, PageError
from .phpbb3 import PhpBB3
from .xenforo2 import XenForo2

ADAPTERS: tuple[Adapter, ...] = (PhpBB3(), XenForo2())
_SUPPORTED = "XenForo 2 or phpBB 3"
_WALL_TITLE = re.compile(
    r"just a moment|attention required|client challenge|ddos-guard|checking your browser", re.I
)
_WALL_MARKS = ("_cf_chl_opt", "cf-browser-verification", "/_fs-ch-")


def detect(page: Document) -> Adapter:
    adapter = next((adapter for adapter in ADAPTERS if adapter.recognises(page)), None)
    if adapter is None:
        if _WALL_TITLE.search(text_of(page.soup, "title")) or any(
            mark in page.source for mark in _WALL_MARKS
        ):
            raise BotWall
        raise PageError(f"this is not a page of {_SUPPORTED}")
    if not page.is_whole:
        raise PageError("the page is cut off before its end")
    return adapter


def locate(url: str) -> tuple[Adapter, Thread]:
    for adapter in ADAPTERS:
        if thread := adapter.locate(url):
            return adapter, thread
    raise ValueError(
        f"not the address of a thread on {_SUPPORTED} (.../threads/NAME.77/ or .../viewtopic.php?t=77)"
    )
