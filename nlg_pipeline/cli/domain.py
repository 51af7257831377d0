"""`nlg domain`: the author's tools."""

import typer

domain_app = typer.Typer(help="Work with domains.", no_args_is_help=True)


@domain_app.command("list")
def list_command() -> None:
    """List the bundled domains."""
    from nlg_pipeline.authoring.domain import bundled_domains, languages
    from nlg_pipeline.authoring.files import read_yaml

    for name, folder in bundled_domains().items():
        fields = {str(key): value for key, value in read_yaml(folder / "domain.yaml").items()}
        print(f"{name} ({', '.join(languages([folder]))}): {fields.get('description', '')}")
