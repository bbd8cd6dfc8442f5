"""Makes a thing once for all the workers of a run, whichever asks first.

Every run starts with an empty cache, so that nothing made from earlier sources can be in it.
"""

import fcntl
import hashlib
import pickle
import shutil
from functools import wraps

_root = None


def open_in(run_directory):
    global _root
    _root = run_directory / "cache"
    _root.mkdir(exist_ok=True)


def directory(key, fill=lambda _path: None):
    """The directory that belongs to `key`, after one call of fill(path) has succeeded.

    The key's repr() must cover everything on which the contents depend.
    """
    path = _root / hashlib.sha256(repr(key).encode()).hexdigest()[:20]
    done = path.with_suffix(".done")
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            shutil.rmtree(path, ignore_errors=True)  # what a failed attempt has left
            path.mkdir()
            fill(path)
            done.touch()
    return path


def file(key, name, write):
    """The file that belongs to `key`, after one call of write(path) has succeeded."""
    return directory((key, name), lambda path: write(path / name)) / name


def text_file(name, text):
    return file(text, name, lambda path: path.write_text(text))


def shared(function):
    """Like functools.cache, across the workers. Each caller gets its own copy of the answer."""

    @wraps(function)
    def answer(*arguments, **keywords):
        def write(path):
            path.write_bytes(pickle.dumps(function(*arguments, **keywords)))

        key = function.__module__, function.__qualname__, arguments, keywords
        return pickle.loads(file(key, "answer.pickle", write).read_bytes())

    return answer
