"""Long git histories of invented people, made quickly through fast-import."""
import subprocess
import zlib
from pathlib import Path

from harness import ENVIRONMENT

VERA = "Vera Lindqvist <vera@lindqvist.example>"
OTTO = "Otto Brandt <otto@brandt.example>"
MILO = "Milo Crane <milo@crane.example>"
START, DAY = 1640995200, 86400


class History:
    """A bare repository in a folder called owner+name."""

    def __init__(self, folder, name, fork_of=None):
        self.path = Path(folder) / name.replace("/", "+")
        self.name = name
        if fork_of:
            self.git("clone", "-q", "--bare", "--template=", fork_of.path, self.path, inside=False)
            self.git("remote", "remove", "origin")
        else:
            self.git("init", "-q", "--bare", "--template=", "-b", "main", self.path, inside=False)
        self.is_empty = not fork_of

    def git(self, *arguments, stdin=None, inside=True):
        return subprocess.run(["git", *(["-C", self.path] if inside else []), *arguments], input=stdin, check=True,
                              stdout=subprocess.PIPE, env=ENVIRONMENT).stdout

    def commits(self, changes):
        """Each change is (author, day, {path: text}, message), and then perhaps a committer."""
        stream = ""
        for author, day, files, message, *committer in changes:
            when = f"{START + int(day * DAY)} +0000"
            stream += f"commit refs/heads/main\nauthor {author} {when}\ncommitter {(committer or [author])[0]} {when}\n"
            stream += f"data {len(message.encode())}\n{message}\n"
            stream += "from refs/heads/main^0\n" if stream.count("commit refs/") == 1 and not self.is_empty else ""
            for path, text in files.items():
                stream += f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n"
        self.git("fast-import", "--quiet", stdin=stream.encode())
        self.is_empty = False
        return self

    def work(self, author, count=1, day=0, step=4, trailer="", committer=None, library="torch"):
        """Solid commits of Python, each with lines of its own."""
        def change(number):
            tag = f"{zlib.crc32(f'{self.name} {author} {day} {number}'.encode()):x}"
            text = f"import {library}\n" + "".join(f"value_{tag}_{line} = {line}\n" for line in range(60))
            return (author, day + number * step, {f"src/part_{tag}.py": text}, f"Add part {number}\n\n{trailer}",
                    *filter(None, [committer]))
        return self.commits(map(change, range(count)))

    def say(self, author, path, text, day=1200):
        return self.commits([(author, day, {path: text}, "Describe the project")])

    def copy(self, name, rewrite):
        """Another repository with this history, after `rewrite` has changed its fast-export text."""
        copy = History(self.path.parent, name)
        copy.git("fast-import", "--quiet", stdin=rewrite(self.git("fast-export", "main").decode()).encode())
        copy.is_empty = False
        return copy
