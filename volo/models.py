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


@Declaration(public=False, frozen=False)
class UpkeepRun(models.Model):
    """When one of the jobs of `volo upkeep` last ended, and why if it failed."""

    job = models.CharField(max_length=50, unique=True)
    at = models.DateTimeField()
    failure = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.job} at {self.at}"
