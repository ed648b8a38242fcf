"""The option that `train domains` and `evaluate domains` share."""

import click

parser_option = click.option(
    "--parser",
    is_flag=False,
    flag_value="en_core_web_sm",
    metavar="[NAME|FOLDER]",
    help="Transform utterances with a spaCy dependency parser, by default en_core_web_sm, "
    "for their click features. Needs the extra `spacy`.",
)
