from django.db import models

from common.db.declarations import Declaration


@Declaration(public=False, frozen=False)
class FirstRun(models.Model):
    """Present once `volo serve` has run, so that a register that began empty stays empty."""

    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"First run at {self.at}"
