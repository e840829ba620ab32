"""Checking what a forum sends as JSON."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from .errors import PageError
from .times import from_iso, from_unix


def _instant(value: object) -> datetime:
    time = from_unix(value) if isinstance(value, int) else from_iso(str(value))
    if time is None:
        raise ValueError("not a time")
    return time


Instant = Annotated[datetime, PlainValidator(_instant)]
Count = Annotated[int, Field(ge=0, lt=10**18)]


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True)  # most commands never read one

    @classmethod
    def of(cls, data: object) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            place = ".".join(str(part) for part in error.errors()[0]["loc"])
            raise PageError(f"the forum's JSON has nothing usable at {place[:80]}") from None
