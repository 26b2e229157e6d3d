from typer.testing import CliRunner

from searoom.commands.cli import build


def searoom(*arguments):
    """Run the command in this process. The result has exit_code, stdout and stderr; a crash is raised."""
    return CliRunner().invoke(build(), [str(argument) for argument in arguments], catch_exceptions=False)
