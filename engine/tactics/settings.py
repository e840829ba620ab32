"""The points on which hosts of the sheet may differ. Their wording is in templates/themes/tactics/."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ..settings import Settings, keyword

_Word = BeforeValidator(keyword)


class TacticsSettings(Settings):
    purse: int = Field(default=0, ge=0, le=9999)
    overspend: bool = False
    levels_in_order: bool = True
    shift_surcharge: Annotated[Literal["low", "high"], _Word] = "low"
    form_upkeep: Annotated[Literal["gold", "blood"], _Word] = "gold"
