"""What a café chooses for its table. Each setting is declared here, and nowhere else."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Struct

from companion.reading import Field
from companion.reading.declaring import (
    Choice,
    Declared,
    Number,
    Reach,
    Seconds,
    Section,
    Switch,
    Text,
    Words,
    declared,
    nested,
    offered,
    read_record,
    value_at,
)
from companion.rules import FEWEST_PLAYERS, MOST_PLAYERS, HouseRules

from .names import LONGEST_NAME, tidy_name

LANGUAGES = ("fa", "en")
CUSTOMS = ("challenge", "last_words")  # each is a switch, and has a timer of the same name
EDITION_NAMES: dict[str, Words] = {}  # each edition adds its own, as it is declared
SOUND = Words("صدا", "Sound")


class Input(StrEnum):
    """What the table plays with. Any seat may still have a phone or a pad of its own."""

    PHONES = "phones"
    HOUSE_PHONE = "house_phone"  # and pads
    HANDS = "hands"


class Voting(StrEnum):
    BLIND = "blind"  # eyes closed, one candidate after another
    AT_ONCE = "at_once"  # eyes open, in one window


class Timers(Struct, frozen=True):
    """Seconds, counted from the end of the step's line."""

    speech: Annotated[
        float,
        Seconds(
            10,
            600,
            step=10,
            label=Words("صحبت", "A speech"),
            hint=Words("وقت هر نوبت.", "The time for each turn."),
            presets={"quick": 20},
        ),
    ] = 60
    invite: Annotated[
        float,
        Seconds(
            5,
            120,
            step=5,
            label=Words("مهلت دعوت", "An invitation"),
            hint=Words(
                "از اول نوبت، تا این مدت می‌شود دعوت کرد.", "How far into a turn one may invite."
            ),
            presets={"beginners": 30},
        ),
    ] = 15
    draw: Annotated[
        float,
        Seconds(
            10,
            600,
            step=5,
            label=Words("صحبت تیرانداز", "The shooter's speech"),
            hint=Words("از کشیدن اسلحه تا گفتن هدف.", "From drawing the gun to naming a target."),
            presets={"beginners": 40, "quick": 15},
        ),
    ] = 30
    talk: Annotated[
        float,
        Seconds(
            20,
            600,
            step=10,
            label=Words("گفتگوی خصوصی", "A private talk"),
            hint=Words("بعد از آن، دو نفر را صدا می‌زنیم.", "Then the two are called back."),
            presets={"beginners": 120, "quick": 30},
        ),
    ] = 90
    guess: Annotated[
        float,
        Seconds(
            5,
            60,
            label=Words("حدس پزشک", "Naming the doctor"),
            hint=Words("وقت هدف برای حدس زدن.", "The target's time to guess."),
            presets={"beginners": 20, "quick": 7},
        ),
    ] = 10
    doctor: Annotated[
        float,
        Seconds(
            3,
            60,
            label=Words("جواب پزشک", "The doctor's answer"),
            hint=Words("وقت «بله» یا «خیر» بعد از شلیک.", "The time for Yes or No after a shot."),
            presets={"beginners": 8, "quick": 3},
        ),
    ] = 4
    ballot: Annotated[
        float,
        Seconds(
            2,
            60,
            label=Words("هر رأی", "Each ballot"),
            hint=Words("وقت رأی دادن دربارهٔ هر نفر.", "The time to vote on each player."),
            presets={"beginners": 5},
        ),
    ] = 3
    ticks: Annotated[
        float,
        Seconds(
            10,
            60,
            label=Words("رأی‌گیری همه با هم", "The vote at once"),
            hint=Words("وقت علامت زدن.", "The time in which to tick."),
            presets={"beginners": 25},
        ),
    ] = 15
    challenge: Annotated[
        float,
        Seconds(
            10,
            120,
            step=5,
            label=Words("وقت چالش", "A challenge"),
            hint=Words("از وقت صاحب نوبت کم نمی‌شود.", "It is not taken from the speaker's time."),
            presets={"quick": 15},
        ),
    ] = 30
    last_words: Annotated[
        float,
        Seconds(
            10,
            120,
            step=5,
            label=Words("وقت وصیت", "Last words"),
            hint=Words("بعد از اعلام نتیجه.", "They follow the verdict."),
            presets={"quick": 15},
        ),
    ] = 30


# Their types and defaults are those of the rules' own record.
_HOUSE_RULES: dict[str, Declared] = {
    "talks": Choice(
        {
            "once_per_game": Words("یک بار در بازی", "Once a game"),
            "once_per_guest": Words("هر نفر را یک بار", "Each guest once"),
        },
        label=Words("دعوت به گفتگو", "Invitations"),
        hint=Words("هر بازیکن چند بار می‌تواند دعوت کند.", "How often each player may invite."),
    ),
    "last_stand": Choice(
        {
            "either_side": Words(
                "تیرانداز آخرین نفر تیمش باشد", "The shooter is the last of a side"
            ),
            "both_sides": Words("از هر تیم یک نفر مانده باشد", "Both sides are down to one"),
        },
        label=Words("تیر آخر به خلبان", "The last stand"),
        hint=Words(
            "کشتن خلبان کی برد است؛ خلبان و پزشک شمرده نمی‌شوند.",
            "When killing the pilot wins; the pilot and the doctor are not counted.",
        ),
    ),
    # Short speeches alone do not make a quick game: the time goes on the late rounds.
    "parity": Choice(
        {
            "tie_break": Words("بازی ادامه دارد", "Play goes on"),
            "instant": Words("گشتاپو همان لحظه می‌برد", "The Gestapo wins at once"),
        },
        label=Words("برابری دو تیم", "Equal strength"),
        hint=Words(
            "وقتی تعداد گشتاپو با گروه نجات برابر شود.",
            "When the Gestapo draws level with the rescue group.",
        ),
        presets={"quick": "instant"},
    ),
    "doctor_counts": Switch(
        {True: Words("شمرده می‌شود", "Counts"), False: Words("شمرده نمی‌شود", "Does not count")},
        label=Words("پزشک در شمارش", "The doctor in a head count"),
        hint=Words(
            "پزشک جزو نفرات گروه نجات شمرده شود یا نه.",
            "Whether the doctor adds to the rescue group's strength.",
        ),
    ),
    "reveal": Choice(
        {
            "together": Words("با هم، بدون نام", "Together, unnamed"),
            "by_name": Words("با نام هر نفر", "By name"),
        },
        label=Words("اعلام نقش‌ها", "Announcing roles"),
        hint=Words(
            "وقتی در یک دور دو نفر یا بیشتر بیرون بروند.", "When two or more leave in one round."
        ),
        presets={"as_written": "by_name"},
    ),
    "pilot_expelled": Choice(
        {
            "play_on": Words("بازی ادامه دارد", "Play goes on"),
            "gestapo_wins": Words("گشتاپو می‌برد", "The Gestapo wins"),
        },
        label=Words("اخراج خلبان", "An expelled pilot"),
        hint=Words(
            "وقتی خلبان برای خطا یا شلیک به یار اخراج شود.",
            "When the pilot is expelled for a foul, or for shooting a friend.",
        ),
    ),
    "opener": Choice(
        {
            "rotating": Words("هر دور، نفر بعدی", "The next seat each round"),
            "fixed": Words("همیشه شمارهٔ ۱", "Always seat 1"),
        },
        label=Words("شروع هر دور", "Who opens a round"),
        hint=Words("چه کسی اول صحبت می‌کند (سرصحبت).", "Which seat takes each round's first turn."),
        presets={"as_written": "fixed"},
    ),
    "quiet_rounds": Number(
        0,
        label=Words("دورهای آرام", "Quiet rounds"),
        hint=Words(
            "این تعداد دور پشت سر هم بدون گفتگو، شلیک و خروج، بازی را تمام می‌کند. ۰ یعنی هرگز.",
            "This many in a row with no talk, shot or exit end the game. 0 means never.",
        ),
        presets={"quick": 2, "as_written": 0},
    ),
}

PRESET = Choice(
    {
        "standard": Words("معمولی", "Standard"),
        "beginners": Words("تازه‌کارها", "Beginners"),
        "quick": Words("سریع", "Quick"),
        "as_written": Words("سنتی", "As written"),
    },
    label=Words("نوع بازی", "Preset"),
    hint=Words(
        "زمان‌ها، رأی‌گیری و چند قانون را با هم تنظیم می‌کند.",
        "It sets the timers, the vote and a few rules together.",
    ),
)


class Settings(Struct, frozen=True):
    """In the order of the forms."""

    cafe_name: Annotated[
        str,
        Text(
            LONGEST_NAME,
            tidy_name,
            label=Words("اسم کافه", "The café's name"),
            hint=Words(
                "روی صفحهٔ میز، کارت‌ها و عکس‌های لیگ می‌آید.",
                "It is on the table screen, the cards and the league's pictures.",
            ),
            reach=Reach.OWNER,
        ),
    ] = ""
    table_name: Annotated[
        str,
        Text(
            LONGEST_NAME,
            tidy_name,
            label=Words("اسم میز", "The table's name"),
            hint=Words(
                "روی کارت‌ها و در لیگ می‌آید. مثلاً «میز کنار پنجره».",
                'It is on the cards and in the league. For example, "Window table".',
            ),
            reach=Reach.OWNER,
        ),
    ] = ""
    lang: Annotated[
        str,
        Choice(
            {"fa": Words("فارسی", "فارسی"), "en": Words("English", "English")},
            label=Words("زبان بازی", "The table's language"),
            hint=Words(
                "گوینده به این زبان حرف می‌زند. هر گوشی می‌تواند زبان خودش را داشته باشد.",
                "The narrator speaks it. Each phone may still choose its own.",
            ),
            reach=Reach.IN_GAME,
        ),
    ] = "fa"
    volume: Annotated[
        int,
        Number(
            0,
            100,
            step=10,
            label=Words("بلندی صدا", "Volume"),
            hint=Words(
                "صدای گوینده و هر چه از بلندگو پخش می‌شود.",
                "Of the narrator, and all else that the speaker plays.",
            ),
            reach=Reach.IN_GAME,
            group=SOUND,
        ),
    ] = 80
    music: Annotated[
        int,
        Number(
            0,
            100,
            step=10,
            label=Words("بلندی موسیقی", "Music"),
            hint=Words(
                "پیش از بازی، در گفتگوی خصوصی، با چشم بسته و در پایان. ۰ یعنی خاموش.",
                "Its volume before a game, in a talk, under closed eyes and at the end. 0 is off.",
            ),
            reach=Reach.IN_GAME,
            group=SOUND,
        ),
    ] = 50
    edition: Annotated[
        str,
        Choice(
            EDITION_NAMES,
            label=Words("نسخهٔ بازی", "Edition"),
            hint=Words(
                "هر نسخه نقش‌ها و قانون‌های خودش را دارد. صفحهٔ قانون‌ها آن‌ها را می‌گوید.",
                "Each edition has its own roles and rules. The rules page tells them.",
            ),
        ),
    ] = "classic"
    # The last one chosen. Any of its keys may have been changed since.
    preset: Annotated[str, PRESET] = "standard"
    players: Annotated[
        int,
        Number(
            FEWEST_PLAYERS,
            MOST_PLAYERS,
            label=Words("تعداد بازیکن‌ها", "Players"),
            hint=Words(
                "بازی معمول ده نفره است. از نفر نهم به بعد، مشتری اضافه می‌شود.",
                "The standard game has ten. Each player past the eighth adds a customer.",
            ),
        ),
    ] = 10
    moderator: Annotated[
        bool,
        Switch(
            {True: Words("داریم", "We have one"), False: Words("نداریم", "None")},
            label=Words("گرداننده", "Moderator"),
            hint=Words(
                "بدون گرداننده، پنل گرداننده هیچ نقشی را نمی‌بیند و می‌تواند دست یک بازیکن باشد.",
                "With none, the console sees no secrets, so a player can hold it.",
            ),
        ),
    ] = True
    # The console offers these two in its lobby, and not on its panel.
    input: Annotated[
        Input,
        Choice(
            {
                Input.PHONES: Words("هر کس با گوشی خودش", "Own phones"),
                Input.HOUSE_PHONE: Words("صفحه‌کلید و یک گوشی برای میز", "Pads and one house phone"),
                Input.HANDS: Words("با دست، بدون گوشی", "Hands"),
            },
            label=Words("با چه بازی می‌کنید؟", "How the table plays"),
            hint=Words(
                "در هر حالت، هر کس بخواهد می‌تواند با گوشی خودش بنشیند.",
                "Whichever you choose, anyone may still sit down with their own phone.",
            ),
            reach=Reach.OWNER,
        ),
    ] = Input.PHONES
    paper_cards: Annotated[
        bool,
        Switch(
            {
                False: Words("روی گوشی گرداننده", "On the moderator's phone"),
                True: Words("با کارت کاغذی", "Paper cards"),
            },
            label=Words("پخش نقش در بازی با دست", "Roles at a table of hands"),
            hint=Words(
                "اگر کارت کاغذی پخش کنید، گرداننده وارد می‌کند که به هر کس چه افتاد.",
                "With paper cards, the moderator enters who drew what.",
            ),
            reach=Reach.OWNER,
        ),
    ] = False
    vote: Annotated[
        Voting,
        Choice(
            {
                Voting.BLIND: Words("با چشم بسته", "Blind"),
                Voting.AT_ONCE: Words("همه با هم", "At once"),
            },
            label=Words("رأی‌گیری", "The vote"),
            hint=Words(
                "«همه با هم» برای هر نفر گوشی یا صفحه‌کلید عددی می‌خواهد. اگر کسی نداشته باشد، "
                "رأی‌گیری با چشم بسته است و بیشتر طول می‌کشد.",
                "At once needs a phone or a number pad at every seat. Without one, the vote is "
                "blind and takes longer.",
            ),
            presets={"quick": Voting.AT_ONCE},
        ),
    ] = Voting.BLIND
    practice: Annotated[
        bool,
        Switch(
            {False: Words("لازم نیست", "No practice"), True: Words("اول تمرین", "Practise")},
            label=Words("تمرین قبل از بازی", "Practice first"),
            hint=Words(
                "یک شلیک و یک رأی‌گیری آزمایشی، قبل از دست اول هر شب.",
                "A dummy shot and a dummy vote, before an evening’s first game.",
            ),
            presets={"beginners": True},
        ),
    ] = False
    long_instructions: Annotated[
        bool,
        Switch(
            {False: Words("فقط بار اول", "The first time"), True: Words("هر بار", "Every time")},
            label=Words("توضیح کامل", "Instructions in full"),
            hint=Words(
                "بعد از بار اول، گوینده کوتاه می‌گوید. دکمهٔ «تکرار» همیشه کامل می‌گوید.",
                "After the first time, the narrator gives a short call. Repeat says it in full.",
            ),
            presets={"beginners": True},
        ),
    ] = False
    bots: Annotated[
        str,
        Choice(
            {"normal": Words("معمولی", "Normal"), "easy": Words("آسان", "Easy")},
            label=Words("سطح ربات‌ها", "The bots' level"),
            hint=Words(
                "ربات آسان نصف تصمیم‌هایش را بی‌حساب می‌گیرد.",
                "An easy bot makes half of its choices on a whim.",
            ),
        ),
    ] = "normal"
    challenge: Annotated[
        bool,
        Switch(
            {False: Words("نداریم", "Off"), True: Words("داریم", "On")},
            label=Words("چالش", "The challenge"),
            hint=Words(
                "از دور دوم، هر کس در نوبتش می‌تواند به یک نفر دیگر هم وقت صحبت بدهد.",
                "From round 2, a speaker may give one other player a moment to speak.",
            ),
        ),
    ] = False
    last_words: Annotated[
        bool,
        Switch(
            {False: Words("نداریم", "Off"), True: Words("داریم", "On")},
            label=Words("وصیت", "Last words"),
            hint=Words(
                "هر کس بیرون برود، یک بار دیگر صحبت می‌کند؛ مگر با اخراج انضباطی.",
                "Whoever leaves speaks once more, unless they were expelled for a foul.",
            ),
        ),
    ] = False
    timers: Annotated[
        Timers,
        Section(
            declared(Timers),
            Words("زمان‌ها، به ثانیه", "Timers, in seconds"),
            note="Seconds, counted from the end of the step's spoken line.",
        ),
    ] = Timers()
    rules: Annotated[HouseRules, Section(_HOUSE_RULES, Words("قانون‌های کافه", "House rules"))] = (
        HouseRules()
    )

    @property
    def moderated(self) -> bool:
        """Hands always have a moderator, who enters them."""
        return self.moderator or self.input is Input.HANDS

    @property
    def customs(self) -> tuple[str, ...]:
        """The table customs that are on."""
        return tuple(key for key in CUSTOMS if getattr(self, key))

    @property
    def deals_paper(self) -> bool:
        return self.paper_cards and self.input is Input.HANDS


def preset_values(preset: str) -> dict[str, Any]:
    """What a preset sets, by dotted key, as if those keys had been written."""
    standard, paced = Settings(), offered(Settings).items()
    return {
        key: one.presets.get(preset, value_at(standard, key)) for key, one in paced if one.presets
    }


def read_settings(written: Field, base: Settings) -> Settings:
    """`base`, changed by whichever keys were written. A preset comes first, so any key beats it."""
    keys = declared(Settings)
    if preset := written.table(keys).get("preset"):
        base = read_record(Field(nested(preset_values(preset.choice(PRESET.options)))), base, keys)
    return read_record(written, base, keys)


def read_house_rules(written: Field, base: HouseRules) -> HouseRules:
    return read_record(written, base, _HOUSE_RULES)
