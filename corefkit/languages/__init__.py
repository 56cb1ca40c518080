"""One profile a language. A module of this folder that defines `PROFILE` is found without being listed."""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module

from corefkit.languages.profile import Profile


@cache
def profiles() -> dict[str, Profile]:
    """The languages that have a profile of their own, by code."""
    modules = [import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__) if m.name != "general"]
    return {module.PROFILE.code: module.PROFILE for module in modules if hasattr(module, "PROFILE")}


@cache
def profile_for(language: str) -> Profile:
    """The profile with this code or name ("en", "en-GB", "English"), or else the general one."""
    from corefkit.languages import general

    wanted = language.casefold().replace("_", "-").partition("-")[0]
    for profile in profiles().values():
        if wanted in (profile.code, profile.name.casefold()):
            return profile
    return replace(general.PROFILE, code=language, name=language)
