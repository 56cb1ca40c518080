"""What the ranker weighs besides the paper's conjunctions, in the same notation."""

from collections.abc import Collection

from corefkit.beyond.features import GROUPS
from corefkit.features import conjunctions_of
from corefkit.features.conjunctions import Conjunction, expand

CONJUNCTIONS = expand("""
    first2|last2|before2|after2|ending2|governor2 type2
    first1|last1|before1|after1|ending1|governor1|spelling1 type2
    before2|after2|governor2+role2|role2|entity_type2 kind2
    kind2 shape2 entity_type2|rarity2|role2
    kind1 kind2 head_match
    kind1 form2 sentences|entity_type2
    tag1 length1 form2
    given_name1|first1 gender2 type2
    head_match first2|first1|rarity2+type2|repeats2+kind2|shape1+shape2
    head_match nearer_heads+kind2|same_first|same_before|same_after
    head_match rarity1 rarity2 overlap
    modifiers|numerals|names head_match type1+type2|definiteness2
    rarest_shared head_match type1+type2|definiteness2
    tails head_match definiteness2|modifiers
    topic head_match|sentences type2
    spelling2 definiteness2 head_match|rivals
    entity_type2 kind2 rivals head_match
    kind1 kind2 rivals|overlap
    first1+first2|tag1+tag2|nested1+nested2+tokens head_match
    match shape1 shape2 sentences
    words_between entity_type2|kind1
    repeats1 repeats2 type1 type2
    words_between
    words_between|tags_between type1+type2|kind2
    nearer_agreeing agreement form2|sentences+type2
    nested1|opens1 sentences form2
    quoting person1 person2 type1|speaker
    quoting form1 form2
    participants person1 person2 type1 type2
    voice person1 person2
    role1 role2 type2 sentences|head_match
    role1 form2|clauses1+sentences+type2
    nearer_subjects role1 form2
    same_governor role1+role2+type2|head_match
    path
    path type1+type2|form2|governor2|governor1|agreement|before2|kind1+kind2
    path governor2 kind2|form1
    governor1 role1 form2
    role2 kind2 head_match
""")


def conjunctions_for(groups: Collection[str]) -> list[Conjunction]:
    """The paper's conjunctions on pairs and ours, as far as these groups allow."""
    every = dict.fromkeys([*conjunctions_of(groups), *CONJUNCTIONS])
    return [names for names in every if all(GROUPS[name] in groups and GROUPS[name] != "entity" for name in names)]
