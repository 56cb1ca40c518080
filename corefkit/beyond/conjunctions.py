"""What the ranker weighs besides the paper's conjunctions."""

from collections.abc import Collection, Sequence

from corefkit.beyond.features import GROUPS
from corefkit.features import GROUP_OF, conjunctions_of
from corefkit.features.conjunctions import WITHIN_A_CLAUSE, Conjunction, listed
from corefkit.features.own import PairFunction, own_conjunctions

CONJUNCTIONS = listed("""
    same_POS, same_POS & tokens,
    first2 & type2, last2 & type2, before2 & type2, after2 & type2, ending2 & type2, predicate2 & type2, first1 & type2,
    last1 & type2, before1 & type2, after1 & type2, ending1 & type2, predicate1 & type2, spelling1 & type2,
    before2 & kind2, after2 & kind2, predicate2 & slot2 & kind2, slot2 & kind2, entity_type2 & kind2,
    kind2 & shape2 & entity_type2, kind2 & shape2 & rarity2, kind2 & shape2 & slot2, kind1 & kind2 & head_match,
    kind1 & form2 & sentences, kind1 & form2 & entity_type2, tag1 & length1 & form2, given_name1 & gender2 & type2,
    first1 & gender2 & type2, head_match & first2, head_match & first1, head_match & rarity2 & type2,
    head_match & repeats2 & kind2, head_match & shape1 & shape2, head_match & nearer_heads & kind2,
    head_match & same_first, head_match & same_before, head_match & same_after,
    head_match & rarity1 & rarity2 & overlap, modifiers & head_match & type1 & type2,
    modifiers & head_match & definiteness2, numerals & head_match & type1 & type2,
    numerals & head_match & definiteness2, names & head_match & type1 & type2, names & head_match & definiteness2,
    rarest_shared & head_match & type1 & type2, rarest_shared & head_match & definiteness2,
    tails & head_match & definiteness2, tails & head_match & modifiers, topic & head_match & type2,
    topic & sentences & type2, spelling2 & definiteness2 & head_match, spelling2 & definiteness2 & rivals,
    entity_type2 & kind2 & rivals & head_match, kind1 & kind2 & rivals, kind1 & kind2 & overlap,
    first1 & first2 & head_match, tag1 & tag2 & head_match, nested1 & nested2 & tokens & head_match,
    match & shape1 & shape2 & sentences, words_between & entity_type2, words_between & kind1,
    repeats1 & repeats2 & type1 & type2, words_between, words_between & type1 & type2, words_between & kind2,
    tags_between & type1 & type2, tags_between & kind2, nearer_agreeing & agreement & form2,
    nearer_agreeing & agreement & sentences & type2, nested1 & sentences & form2, opens1 & sentences & form2,
    quoted & person1 & person2 & type1, quoted & person1 & person2 & speaker, quoted & form1 & form2,
    participants & person1 & person2 & type1 & type2, slot1 & slot2 & type2 & sentences,
    slot1 & slot2 & type2 & head_match, slot1 & form2, slot1 & clauses1 & sentences & type2,
    subjects_between & slot1 & form2, same_predicate & slot1 & slot2 & type2, same_predicate & head_match, path,
    path & type1 & type2, path & form2, path & predicate2, path & predicate1, path & agreement, path & before2,
    path & kind1 & kind2, path & predicate2 & kind2, path & predicate2 & form1, predicate1 & slot1 & form2,
    slot2 & kind2 & head_match,

    fit & type1 & type2, fit & form2, fit & head_match & type2, fit & sentences & type2, sort1 & form2, sort1 & sort2,
    sort1 & type1 & form2, sort1 & sort2 & head_match, sort2 & kind2, sort1 & spelling2, sex1 & sex2 & type1 & type2,
    sex1 & sex2 & head_match, nearer_fitting & fit & form2, nearer_fitting & fit & sentences & type2,
    nearer_fitting & fit & nested1 & type2, fitting & fit & form2, fitting & fit & type1 & type2,
    rival_subjects & fit & type1 & type2, rival_subjects & form1 & form2, nearer_fitting & fit & slot1 & type2,
    is_a & type1 & definiteness2, is_a & kind2 & shape2, is_a & sentences & definiteness2, is_a & sort2,
    bare_noun & sort1 & sort2 & type1, bare_noun & sentences & type1, next_tags2 & form2, ahead & fit,
    ahead & fit & type2, ahead & fit & form1, ahead & fit & slot2, ahead & fit & tokens, preposed & fit,
    preposed & fit & ahead, preposed & fit & type2, preposed & fit & possessive1, coarguments & reflexive2,
    coarguments & reflexive2 & type2, coarguments & form2, coarguments & reflexive2 & fit, coarguments & head_match,
    coarguments & predicate2, joined1 & form2, joined1 & number2 & sentences & type2, novel & type1 & type2,
    novel & form1 & type2, novel & fit & type1 & type2, novel & ahead & type2,
    novel & type1 & sentences & definiteness2, novel & is_a & type1, novel & sort1 & sort2, preposed, preposed & novel,
    fit & kind2 & fitting & sentences, fit & paradigm2, fit & slot1 & paradigm2, fit & tokens & paradigm2,
    nearer_fitting & fit & slot1 & slot2, rival_subjects & fit & slot1 & slot2,
    rival_subjects & type1 & sentences & type2, is_a & bare_noun, is_a & bare_noun & type1, is_a & type1 & slot2,
    coarguments & fit & type2, coarguments & paradigm2, renamed & type2, renamed & fit & type2,
    renamed & definiteness2 & slot2, principle_c, principle_c & type2, deixis, deixis & type1, deixis & type2,
    deixis & person1, deixis & person2, deixis & fit, deixis & sentences, deixis & person1 & person2,
    deixis & attribution1, deixis & attribution2, dialogue & person1 & person2, dialogue & paradigm1 & paradigm2,
""")
FOR_TEXT = listed("""
    name_part, name_part & sort1, name_part & sort1 & type2, name_part & sort1 & sort2, name_part & sex1 & sex2,
    name_part & definiteness2, added, added & definiteness2, modifiers & head_match & definiteness1 & definiteness2,
    modifiers & head_match & kind2, modifiers & head_match & kind2 & sentences, controller & reflexive2,
    controller & fit, controller & form2, bracketed1 & type2, controller & possessive1 & number2, before1 & form2,
    repeats1 & fit & type1 & type2, repeats1 & type1 & form2, slot1 & slot2 & fit & type1 & sentences,
    slot1 & clauses1 & fit & type1 & type2, sort1 & sentences & form2, sort1 & slot1 & form2,
""")
"""What a plain-text model weighs besides."""


def conjunctions_for(
    groups: Collection[str], own: Sequence[PairFunction] = (), for_text: bool = False
) -> list[Conjunction]:
    """The paper's conjunctions on pairs and ours, as far as these groups allow, and those of a user's features."""
    papers = [names for names in conjunctions_of(groups) if names not in WITHIN_A_CLAUSE]  # `coarguments` does that
    every = dict.fromkeys([*papers, *CONJUNCTIONS, *(FOR_TEXT if for_text else ())])
    chosen = [names for names in every if all(GROUPS[name] in groups and GROUPS[name] != "entity" for name in names)]
    # A user's feature may be older than one of ours with the same name, so it takes that one's place.
    added = own_conjunctions(own, taken=GROUP_OF)
    names = {function.__name__ for function in own}
    return [conjunction for conjunction in chosen if names.isdisjoint(conjunction)] + added
