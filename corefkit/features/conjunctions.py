"""What the model weighs: features alone and in conjunction, under the names that `Resolver.weights` shows.

A system uses each conjunction whose features it has.
"""

Conjunction = tuple[str, ...]


def listed(text: str) -> list[Conjunction]:
    return [tuple(item.strip().split(" & ")) for item in text.split(",") if item.strip()]


BASELINE = listed("""
    type1 & type2,
    match & type1 & type2, head_match & type1 & type2, edit_distance & type1 & type2,
    capitalised_difference & type1 & type2, overlap & type1 & type2, acronym,
    match & entity_type2, match & definiteness1 & definiteness2, match & number1 & number2, match & tag1 & tag2,
    head_match & entity_type2, head_match & definiteness1 & definiteness2, head_match & number1 & number2,
    head_match & tag1 & tag2,
    head_match & overlap & definiteness2, head_match & overlap & type1 & type2,
    head_match & overlap & number1 & number2,
    head_match & capitalised_difference, head_match & spelling2, head_match & count1 & count2,
    head_match & length1 & length2, spelling1 & spelling2, spelling1 & form2, spelling2 & type1, form1 & form2,
    form1 & form2 & speaker, form1 & form2 & entity_type2, entity_type1 & entity_type2 & type1 & type2, tag1 & tag2,
    tag1 & number1 & form2,
    gender1 & gender2 & type1 & type2, number1 & number2 & type1 & type2, possessive1 & possessive2 & type1 & type2,
    reflexive1 & reflexive2 & type1 & type2,
    count1 & type1 & type2, count2 & type1 & type2, length1 & type1 & type2, length2 & type1 & type2,
    definiteness1 & type1 & type2, definiteness2 & type1 & type2, agreement & type1 & type2,
    person1 & person2 & speaker, paradigm1 & paradigm2, spelling1 & paradigm2,

    tokens & type1 & type2, sentences & type1 & type2, mentions & type1 & type2, rivals & type1 & type2,
    tokens & form2, sentences & form2, rivals & form2, sentences & form1 & form2, rivals & form1 & form2,
    sentences & head_match & definiteness2, rivals & head_match & definiteness2,
    sentences & match & type2, sentences & entity_type2 & type2,
    tokens & definiteness2 & type2, tokens & agreement & type2, tokens & possessive1 & type2,
    tokens & entity_type2 & type2, tokens & head_match, rivals & sentences & agreement & type2,
    sentences & person1 & person2 & speaker,
    sentences & paradigm1 & paradigm2, mentions & paradigm1 & paradigm2, agreeing & paradigm1 & paradigm2,
    agreeing & agreement & type1 & type2,
""")
SYNTAX = listed("""
    ccmd & gender2 & number2, ccmd & reflexive2 & possessive2, ccmd & type1, ccmd & tokens, ccmd & agreement,
    NP_count & gender2 & number2, NP_count & reflexive2 & possessive2, NP_count & type1, NP_count & tokens,
    NP_count & agreement, VP_count & gender2 & number2, VP_count & reflexive2 & possessive2, VP_count & type1,
    VP_count & tokens, VP_count & agreement, S_count & gender2 & number2, S_count & reflexive2 & possessive2,
    S_count & type1, S_count & tokens, S_count & agreement,
    NP_count & VP_count & S_count & reflexive2 & possessive2,
    NP_count & VP_count & S_count & reflexive2 & possessive2 & agreement, ccmd & form1 & form2,

    same_head, mod, mod_reverse, same_head2, same_head2_reverse, same_POS2, same_POS2_reverse, same_head22,
    same_head & type1 & type2, same_POS & type1 & type2, mod & type1 & type2, mod_reverse & type1 & type2,
    same_POS2 & type1 & type2, same_POS2_reverse & type1 & type2,
    same_head & agreement, same_head & definiteness2, same_head2_reverse & agreement,
    same_head2_reverse & definiteness2, same_POS2_reverse & tokens,

    appos, same_parent,
    appos & type1 & type2, appos & tokens, appos & agreement, appos & entity_type2, same_parent & type1 & type2,
    same_parent & tokens, same_parent & agreement, same_parent & entity_type2,
    same_parent & head_match, same_parent & form2,
""")
WITHIN_A_CLAUSE = listed("""
    reflexive2 & rivals, reflexive2 & sentences & agreeing, reflexive2 & tokens,

    ccmd & reflexive2 & mentions, S_count & form2, S_count & reflexive2 & type1,
    S_count & reflexive2 & possessive2 & agreement, NP_count & VP_count & S_count & form2,

    same_head & tokens, same_head_kind, same_head_kind & type1 & type2, same_head_kind & tokens,
    same_head_kind & reflexive2 & type2, same_head_kind & form2, same_head_kind & definiteness2 & type2,
    same_head_kind & agreement & reflexive2,
""")
"""They tell "himself" from "him", and "is" from "likes". `same_POS` never stands without the mention types, or it would
carry to every verb with the tag of "is" what is true of "is" alone."""
CONJUNCTIONS = BASELINE + SYNTAX + WITHIN_A_CLAUSE
NOT_IN_LUO04 = (
    *("head_match", "overlap", "definiteness", "length", "person", "paradigm", "agreement", "speaker"),
    *("rivals", "agreeing", "entity_person"),
)
"""What our baseline has beyond the features that Luo et al. (2004) published."""
