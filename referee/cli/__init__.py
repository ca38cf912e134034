"""The `referee` command. All printing is here, and nothing else."""


def main() -> None:
    from referee.cli.app import run

    run()
