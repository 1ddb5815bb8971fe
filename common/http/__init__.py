"""The one client for every call to another server. Never use it while serving a reader, or under the lock."""

from common.http.client import Answer, Client
from common.http.errors import (
    KeptOutError,
    NoAnswerError,
    OutOfBoundsError,
    SilenceError,
    SlowError,
    TooLongError,
    UnknownHostError,
)
