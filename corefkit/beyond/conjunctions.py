"""What the ranker weighs besides the paper's conjunctions."""

from collections.abc import Collection, Sequence

from corefkit.beyond import fit
from corefkit.beyond.features import GROUPS
from corefkit.features import conjunctions_of
from corefkit.features.columns import PairFunction
from corefkit.features.conjunctions import Conjunction, listed
from corefkit.features.own import own_conjunctions

CONJUNCTIONS = listed("""
    first2 & type2, last2 & type2, before2 & type2, after2 & type2, ending2 & type2, governor2 & type2,
    first1 & type2, last1 & type2, before1 & type2, after1 & type2, ending1 & type2, governor1 & type2,
    spelling1 & type2,
    before2 & kind2, after2 & kind2, governor2 & role2 & kind2, role2 & kind2, entity_type2 & kind2,
    kind2 & shape2 & entity_type2, kind2 & shape2 & rarity2, kind2 & shape2 & role2, kind1 & kind2 & head_match,
    kind1 & form2 & sentences, kind1 & form2 & entity_type2, tag1 & length1 & form2,
    given_name1 & gender2 & type2, first1 & gender2 & type2,
    head_match & first2, head_match & first1, head_match & rarity2 & type2, head_match & repeats2 & kind2,
    head_match & shape1 & shape2,
    head_match & nearer_heads & kind2, head_match & same_first, head_match & same_before, head_match & same_after,
    head_match & rarity1 & rarity2 & overlap,
    modifiers & head_match & type1 & type2, modifiers & head_match & definiteness2,
    numerals & head_match & type1 & type2, numerals & head_match & definiteness2, names & head_match & type1 & type2,
    names & head_match & definiteness2,
    rarest_shared & head_match & type1 & type2, rarest_shared & head_match & definiteness2,
    tails & head_match & definiteness2, tails & head_match & modifiers,
    topic & head_match & type2, topic & sentences & type2,
    spelling2 & definiteness2 & head_match, spelling2 & definiteness2 & rivals,
    entity_type2 & kind2 & rivals & head_match, kind1 & kind2 & rivals, kind1 & kind2 & overlap,
    first1 & first2 & head_match, tag1 & tag2 & head_match, nested1 & nested2 & tokens & head_match,
    match & shape1 & shape2 & sentences, words_between & entity_type2, words_between & kind1,
    repeats1 & repeats2 & type1 & type2, words_between,
    words_between & type1 & type2, words_between & kind2, tags_between & type1 & type2, tags_between & kind2,
    nearer_agreeing & agreement & form2, nearer_agreeing & agreement & sentences & type2,
    nested1 & sentences & form2, opens1 & sentences & form2,
    quoting & person1 & person2 & type1, quoting & person1 & person2 & speaker, quoting & form1 & form2,
    participants & person1 & person2 & type1 & type2, voice & person1 & person2,
    role1 & role2 & type2 & sentences, role1 & role2 & type2 & head_match,
    role1 & form2, role1 & clauses1 & sentences & type2, nearer_subjects & role1 & form2,
    same_governor & role1 & role2 & type2, same_governor & head_match, path,
    path & type1 & type2, path & form2, path & governor2, path & governor1, path & agreement, path & before2,
    path & kind1 & kind2, path & governor2 & kind2, path & governor2 & form1, governor1 & role1 & form2,
    role2 & kind2 & head_match,

    fit & type1 & type2, fit & form2, fit & head_match & type2, fit & sentences & type2, sort1 & form2, sort1 & sort2,
    sort1 & type1 & form2, sort1 & sort2 & head_match, sort2 & kind2, sort1 & spelling2, sex1 & sex2 & type1 & type2,
    sex1 & sex2 & head_match, nearer_fitting & fit & form2, nearer_fitting & fit & sentences & type2,
    nearer_fitting & fit & nested1 & type2, fitting & fit & form2, fitting & fit & type1 & type2,
    overtaken & fit & type1 & type2, overtaken & form1 & form2, nearer_fitting & fit & role1 & type2,
    is_a & type1 & definiteness2, is_a & kind2 & shape2, is_a & sentences & definiteness2, is_a & sort2,
    bare_noun & sort1 & sort2 & type1, bare_noun & sentences & type1, next_tags2 & form2,
    ahead & fit, ahead & fit & type2, ahead & fit & form1, ahead & fit & role2, ahead & fit & tokens,
    fronted & fit, fronted & fit & ahead, fronted & fit & type2, fronted & fit & possessive1,
    arguments & reflexive2, arguments & reflexive2 & type2, arguments & form2, arguments & reflexive2 & fit,
    arguments & head_match, arguments & governor2, joined1 & form2, joined1 & number2 & sentences & type2,
    novel & type1 & type2, novel & form1 & type2, novel & fit & type1 & type2, novel & ahead & type2,
    novel & type1 & sentences & definiteness2, novel & is_a & type1, novel & sort1 & sort2, fronted, fronted & novel,
    fit & kind2 & fitting & sentences, fit & paradigm2, fit & role1 & paradigm2, fit & tokens & paradigm2,
    nearer_fitting & fit & role1 & role2, overtaken & fit & role1 & role2, overtaken & type1 & sentences & type2,
    is_a & bare_noun, is_a & bare_noun & type1, is_a & type1 & role2, arguments & fit & type2, arguments & paradigm2,
    renamed & type2, renamed & fit & type2, renamed & definiteness2 & role2, commands, commands & type2,
    meant, meant & type1, meant & type2, meant & person1, meant & person2, meant & fit, meant & sentences,
    meant & person1 & person2, meant & grounds1, meant & grounds2, turns & person1 & person2,
    turns & paradigm1 & paradigm2,
""")


def conjunctions_for(groups: Collection[str], own: Sequence[PairFunction] = ()) -> list[Conjunction]:
    """The paper's conjunctions on pairs and ours, as far as these groups allow, and those of a user's features."""
    every = dict.fromkeys([*conjunctions_of(groups), *CONJUNCTIONS])
    chosen = [names for names in every if all(GROUPS[name] in groups and GROUPS[name] != "entity" for name in names)]
    # A user's feature may be older than one of the same name in `fit`, and then takes its place.
    replaceable = {name for features in fit.FEATURES.values() for name in features}
    added = own_conjunctions(own, taken=GROUPS.keys() - replaceable)
    names = {function.__name__ for function in own}
    return [conjunction for conjunction in chosen if names.isdisjoint(conjunction)] + added
