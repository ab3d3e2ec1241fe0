"""The weight of each measure. `python -m tests.coach.fit` writes this file."""

from monolab.coach.estimate.features import Features

CLASSIC = Features(
    worth=0.91,
    next_rent=1.45,
    later_rent=0.49,
    deeds=0.61,
    rent_now=1.23,
    steady_rent=0.57,
    rent_gain=0.00,
    groups_in_reach=0.82,
    any_group=0.48,
    spending_money=0.82,
    cards=0.00,
    safety=1.19,
)
WITH_DECK = Features(
    worth=1.16,
    next_rent=1.24,
    later_rent=0.58,
    deeds=1.13,
    rent_now=0.15,
    steady_rent=1.83,
    rent_gain=0.56,
    groups_in_reach=0.93,
    any_group=0.20,
    spending_money=0.00,
    cards=0.59,
    safety=0.00,
)
EAGER_CLASSIC = Features(
    worth=0.86,
    next_rent=1.15,
    later_rent=0.59,
    deeds=1.05,
    rent_now=0.66,
    steady_rent=0.97,
    rent_gain=0.03,
    groups_in_reach=0.13,
    any_group=1.17,
    spending_money=1.33,
    cards=0.00,
    safety=0.42,
)
EAGER_WITH_DECK = Features(
    worth=1.10,
    next_rent=0.45,
    later_rent=0.67,
    deeds=1.37,
    rent_now=0.00,
    steady_rent=1.70,
    rent_gain=1.33,
    groups_in_reach=0.22,
    any_group=0.56,
    spending_money=0.07,
    cards=0.51,
    safety=0.00,
)
