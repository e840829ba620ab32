from datetime import UTC, datetime

import pytest

from wolfclerk.scraper.times import in_utc, parse_time, zone_named


@pytest.mark.parametrize(
    "text",
    [
        "Mon Mar 02, 2026 8:00 pm",
        "2 March 2026 20:00 gmt",
        "2026-03-02 15:00:00 -05:00",
        "2026/03/02 22:00 GMT+2",
    ],
)
def test_spellings_of_one_instant(text):
    assert in_utc(parse_time(text), UTC) == datetime(2026, 3, 2, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("02/03/2026 20:00", "could be swapped"),
        ("2026-03-02", "time of day"),
        ("March 2, 20:00", "needs a year"),
        ("2026-03-02 20:00 CST", "not a date"),
        ("Today, 8:00 pm", "not a date"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(text)


@pytest.mark.parametrize("name", ["Europe/Londn", "london"])
def test_an_unknown_zone_gets_the_nearest(name):
    with pytest.raises(ValueError, match='did you mean "Europe/London"'):
        zone_named(name)
