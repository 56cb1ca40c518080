"""What the model weighs: features alone and in conjunction. A system uses each line whose parts it has."""

from itertools import product

Conjunction = tuple[str, ...]

# "a b|c" stands for the two conjunctions (a, b) and (a, c); "+" holds names together.
_BASE = """
    type1 type2
    match|head_match|edit_distance|capitalised_difference|overlap type1+type2
    acronym
    match|head_match entity_type2|definiteness1+definiteness2|number1+number2|tag1+tag2
    head_match overlap definiteness2|type1+type2|number1+number2
    head_match capitalised_difference|spelling2|count1+count2|length1+length2
    spelling1 spelling2|form2
    spelling2 type1
    form1 form2
    form1 form2 speaker|entity_type2
    entity_type1 entity_type2 type1 type2
    tag1 tag2
    tag1 number1 form2
    gender1+gender2|number1+number2|possessive1+possessive2|reflexive1+reflexive2 type1+type2
    count1|count2|length1|length2|definiteness1|definiteness2|agreement type1+type2
    person1 person2 speaker
    paradigm1|spelling1 paradigm2

    tokens|sentences|mentions|rivals type1+type2
    tokens|sentences|rivals form2
    sentences|rivals form1+form2
    sentences|rivals head_match definiteness2
    sentences match|entity_type2 type2
    tokens definiteness2|agreement|possessive1|entity_type2 type2
    tokens head_match
    rivals sentences agreement type2
    sentences person1 person2 speaker
    sentences|mentions|agreeing paradigm1 paradigm2
    agreeing agreement type1 type2
"""
_SYNTACTIC = """
    ccmd|NP_count|VP_count|S_count gender2+number2|reflexive2+possessive2|type1|tokens|agreement
    NP_count VP_count S_count reflexive2+possessive2|reflexive2+possessive2+agreement
    ccmd form1 form2

    same_head|same_POS|mod|mod_reverse|same_head2|same_head2_reverse|same_POS2|same_POS2_reverse|same_head22
    same_head|same_POS|mod|mod_reverse|same_POS2|same_POS2_reverse type1+type2
    same_head|same_head2_reverse agreement|definiteness2
    same_POS|same_POS2_reverse tokens

    appos|same_parent
    appos|same_parent type1+type2|tokens|agreement|entity_type2
    same_parent head_match|form2
"""


def expand(lines: str) -> list[Conjunction]:
    choices = ([part.split("|") for part in line.split()] for line in lines.splitlines() if line.strip())
    return [tuple("+".join(names).split("+")) for parts in choices for names in product(*parts)]


CONJUNCTIONS = expand(_BASE) + expand(_SYNTACTIC)
