"""Real Markdown libraries, set up as the forums set them up."""

import re

import mistune
from markdown_it import MarkdownIt

_PLUGINS = (
    "url strikethrough spoiler subscript superscript insert mark abbr def_list task_lists table footnotes"
)
_mistune = mistune.create_markdown(escape=True, hard_wrap=True, plugins=_PLUGINS.split())
# The harder of Discourse's settings: a plain line break is no break.
_markdown_it = MarkdownIt("gfm-like", {"html": True, "breaks": False})


def flaskbb(text):
    return _mistune(re.sub(r"\B@[\w-]+", r"[\g<0>](/user)", text))


def discourse(text):
    """It finds mentions, categories and emoji in the text that is left after the backslashes."""
    found = r"(&\w+;)|\B[@#][a-z]\w*|\B:\w+:|[:;]-?[)(DP]"
    return re.sub(found, lambda match: match[1] or "<img>", _markdown_it.render(text))


RENDERERS = {"flaskbb": flaskbb, "discourse": discourse}
