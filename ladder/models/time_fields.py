"""The fields that say when a result was played, and where it stands in its day."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db import models

from ladder import clock

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def moment_fields(moment: datetime) -> dict[str, Any]:
    """Return the values of the three fields that together say when a result was played."""
    return {"played_at": moment, "played_on": moment.date(), "utc_offset": clock.offset_of(moment)}


class DayField(models.DateField):
    """Follows `played_at` on every write, bulk ones too, and brings `utc_offset` with it."""

    def pre_save(self, model_instance: Any, add: bool) -> date:
        moment: datetime = model_instance.moment
        model_instance.moment = moment
        return moment.date()


def place_by_time(played_at: datetime) -> int:
    """Return the place that a result's time gives it: the microseconds since 1970."""
    return (played_at - _EPOCH) // timedelta.resolution


class PlaceField(models.BigIntegerField):
    """Where a result stands in its day. Left blank, it is where its time says."""

    def pre_save(self, model_instance: Any, add: bool) -> int:
        if model_instance.place is None:
            model_instance.place = place_by_time(model_instance.played_at)
        return int(model_instance.place)
