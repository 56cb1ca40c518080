"""One profile a language. A module of this folder that defines `PROFILE` is found without being listed."""

import pkgutil
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Any

from corefkit.document import Document
from corefkit.languages import general
from corefkit.languages.profile import Profile
from corefkit.support.errors import CorefkitError, warn

GENERAL = "general"


@cache
def profiles() -> dict[str, Profile]:
    """The languages that have a profile of their own, by code."""
    modules = [import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__) if m.name != GENERAL]
    return {module.PROFILE.code: module.PROFILE for module in modules if hasattr(module, "PROFILE")}


def _bare(language: str) -> str:
    """Without its region or script: "en" for "en-GB"."""
    return language.strip().casefold().replace("_", "-").partition("-")[0]


def _own_spellings() -> dict[str, str]:
    return {name.casefold(): p.code for p in profiles().values() for name in (p.code, p.name, *p.other_names)}


@cache
def _iso_639() -> dict[str, Any]:
    """Every language by its name and by its codes. Where a name is also a code, as "En" is, the code wins."""
    import pycountry

    fields = ("name", "alpha_3", "bibliographic", "alpha_2")
    every = list(pycountry.languages)
    return {name.casefold(): entry for field in fields for entry in every if (name := getattr(entry, field, ""))}


@cache
def code_of(language: str) -> str:
    """The shortest code of a language, from any of its codes or its name. What is no language stays as it is.

    >>> code_of("en-GB"), code_of("eng"), code_of("dut"), code_of("French")
    ('en', 'en', 'nl', 'fr')
    """
    if code := _own_spellings().get(_bare(language)):
        return code
    entry = language and (_iso_639().get(language.casefold()) or _iso_639().get(_bare(language)))
    if not entry:
        return language
    shortest: str = getattr(entry, "alpha_2", entry.alpha_3)
    return _own_spellings().get(shortest, shortest)


@cache
def profile_for(language: str, profile: str = "") -> Profile:
    """The profile of a language, or else the general one. A model names the `profile` that it was trained with."""
    if profile and profile != GENERAL and profile not in profiles():
        raise CorefkitError(f"there is no profile {profile!r} in corefkit/languages/; add it, or upgrade corefkit")
    return profiles().get(profile or code_of(language)) or replace(general.PROFILE, code=language, name=language)


def profile_of(document: Document) -> Profile:
    return profile_for(document.language, document.profile)


def profile_name(document: Document) -> str:
    """What a model records of the document's profile: its code, or "general"."""
    code = code_of(document.language)
    return document.profile or (code if code in profiles() else GENERAL)


def checked(language: str) -> str:
    """The code of a language as a user wrote it. A slip is refused, since the general profile costs many points."""
    code = code_of(language)
    if code in profiles() or code.casefold() in _iso_639():
        return code
    wanted = _bare(language)
    spellings = {name: code_of(name) for name, entry in _iso_639().items() if hasattr(entry, "alpha_2")}
    ours = {name: code for name, code in spellings.items() if code in profiles()} | _own_spellings()
    if close := get_close_matches(wanted, ours, 1, 0.65) or get_close_matches(wanted, spellings, 1, 0.8):
        meant = (spellings | ours)[close[0]]
        name = profiles()[meant].name if meant in profiles() else _iso_639()[meant].name
        raise CorefkitError(f"there is no language {language!r}; did you mean {meant} ({name})?")
    return code


def say_if_general(code: str) -> None:
    if code not in profiles():
        name = f"{entry.name} ({code})" if (entry := _iso_639().get(code)) else f"the unknown language {code!r}"
        warn(
            f"{name} gets the general profile, which reads only Universal Dependencies tags and features; "
            f"those with a profile of their own are {', '.join(f'{p.code} ({p.name})' for p in profiles().values())}"
        )
