"""Histories in which invented people merge, commit and review each other's work, made quickly through fast-import."""
from histories import DAY, START, History

TILDA = "Tilda Varga <tilda@varga.example>"
OREN = "Oren Halvik <oren@halvik.example>"
PRIYA = "Priya Nandakumar <priya@nandakumar.example>"
JUNO = "Juno Castellan <juno@castellan.example>"
FORGE = "GitHub <noreply@github.com>"
GUESTS = [f"{given} {surname} <{given.lower()}@{surname.lower()}.example>" for given, surname in zip(
    "Anouk Bastian Cosima Dagny Emeric Fenna Gaspar Hedda Isidor Jorun Kasimir Liesel Marek Nuala Osric Perpetua "
    "Quentin Rosalind Soren Thekla".split(),
    "Ravenel Quarrie Pellow Orlend Nystad Mirabel Lodestar Kerrigan Jessop Ingleby Hartnell Gorringe Fairlie Estridge "
    "Dunmore Crake Bellamy Ashdown Wexley Yardley".split())]


class Team(History):
    """Days count from 2022-01-01, so the tests' usual as_of is day 1126."""

    def __init__(self, folder, name="acme/app", host="github.com", fork_of=None):
        super().__init__(folder, name, fork_of)
        self.count = fork_of.count + 1000 if fork_of else 0
        if host:
            self.git("remote", "add", "origin", f"https://{host}/{name}.git")

    def change(self):
        self.count += 1
        lines = "".join(f"{self.name.replace('/', '_')}_{self.count}_{line} = {line}\n" for line in range(25))
        return {f"src/part{self.count}.py": lines}

    def patch(self, author, day, committer=None, trailer=""):
        return self.commits([(author, day, self.change(), f"Add a part\n\n{trailer}", committer or author)])

    def squash(self, author, day, trailer=""):
        return self.commits([(author, day, self.change(), f"Add a part (#{self.count})\n\n{trailer}", FORGE)])

    def pull(self, author, day, merger=TILDA, fork=None, committer=None):
        """A branch of one commit, and its merge. Without a fork, the branch is the repository's own."""
        (path, text), = self.change().items()
        when = f"{START + day * DAY} +0000"
        subject = f"Merge pull request #{self.count} from {fork or self.name.split('/')[0]}/topic"
        file = f"M 100644 inline {path}\ndata {len(text)}\n{text}\n"
        self.git("fast-import", "--quiet", "--force", stdin=(
            f"commit refs/pull/head\nmark :1\nauthor {author} {when}\ncommitter {committer or author} {when}\n"
            f"data 10\nAdd a part\nfrom refs/heads/main^0\n{file}"
            f"commit refs/heads/main\nauthor {merger} {when}\ncommitter {FORGE} {when}\n"
            f"data {len(subject)}\n{subject}\nfrom refs/heads/main^0\nmerge :1\n{file}").encode())
        return self


def busy_team(folder, name="acme/app", first_day=850, **options):
    """Tilda merges three pull requests each of Oren, Priya and Juno, one a month."""
    team = Team(folder, name, **options).patch(TILDA, first_day - 10)
    for month, author in enumerate([OREN, PRIYA, JUNO] * 3):
        team.pull(author, first_day + 31 * month, fork="zephyr-nine" if author == OREN else None)
    return team
