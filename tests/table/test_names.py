import pytest

from companion.table import name_key, name_order, tidy_name


@pytest.mark.parametrize(
    "spellings",
    [
        ("O'Neil", "O’Neil", "Oʼneil", "O`Neil", "o‘neil"),
        ("هادی", "ھادی", "ہادي", "هادے", "ﻫﺎﺩﯼ", "هـادِی"),
        (
            "Sara",
            "Sara\u3164",
            "S\u00adara",
            "Sa\u034fra",
            "Ѕаrа",
            "Ｓａｒａ",
            "𝐒𝐚𝐫𝐚",
            "Sara\u2800",
        ),
        ("کاوه", "ڪاوه", "كاوە"),
        ("Anne-Marie", "Anne–Marie", "Anne‐Marie"),
        ("Bob", "Воb", "BΟB"),
        ("Вера", "вера"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_names_that_look_the_same_are_the_same(spellings):
    assert len({name_key(tidy_name(name)) for name in spellings}) == 1


def test_letters_of_one_alphabet_stay_apart():
    names = ("پریا", "ثریا", "Ilia", "Lila", "Amir", "Arnir", "ا", "l", "1", "ه", "o", "😀", "😎")
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u034f", "\u0301", "ـَ", "\ue000", "\ud800"],
)
def test_a_name_that_shows_nothing_is_no_name(name):
    assert tidy_name(name) == ""


def test_persian_order():
    names = ["آرش", "بهار", "پویا", "ترانه", "ژاله", "کیان", "گلی", "وحید", "هادی", "یاس", "Ali"]
    assert sorted(set(names), key=name_order) == names


def test_numbers_in_names_sort_by_value_in_either_digits():
    names = ["علی ۲", "علی 3", "علی ۱۰"]
    assert sorted(set(names), key=name_order) == names
