import typer

from searoom.commands import AsJson, File, print_json, reporting

app = typer.Typer()


@app.command()
def run(file: File, as_json: AsJson = False) -> None:
    """Rule on each order in a scenario."""
    from searoom import api

    with reporting():
        replay = api.run(api.load(file))
    if as_json:
        print_json(replay.to_dict())
    else:
        from searoom.commands import terminal

        terminal.show_replay(replay)
