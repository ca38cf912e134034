"""The words that people use, as rules in the notation of `patterns`. Most new phrasings need only a word here.

The lists are closed: any other word is an error, since it may change the meaning. Words are in lower case, without
apostrophes.
"""

_PEOPLE = {
    "who": "[<subject> | {pronoun}]",
    "subject": "{not addressed} {player}",
    "he": "he | she | they",
    "him": "him | her | them",
    "his": "his | her | their | my | your",
    "the asker": "{player} | <he> | <him>",
    "the asked": "({target} | {asked as subject} | i @in-reply) @about-the-asked",
    "the asked, or nobody": "<the asked> | {after a conjunction}",
    "says": "says | said | say | replies | replied | answers | answered | shouts | shouted",
    "team": "{name} ['s] (team | side) | team {name}",
}

_QUESTIONS = {
    "question": "(<reported question> | <spoken question> @spoken | <terse question> @terse) [thank you] [{query}]",
    "reported question": """
          <who> [<leading in>] <asks> [<whom>] [<for>] <what>
        | <who> [<leading in>] (<asks> [for] | wants | wanted | requests | requested) <what> (from | off | of) <whom>
        | <who> [<leading in>] <asks> for {target} 's {wanted}
        | <who> [<leading in>] <asks> <whom> <request> <what>
        | <who> [<leading in>] (goes | went) (to | back to) <whom> for <what>
    """,
    "leading in": """
          also | now | first | (goes | went) on [to]
        | (begins | began | starts | started | opens | opened | leads | led | (goes | went) first) [off] [by]
    """,
    "asks": "asks | asked | ask | asking | (is | was) asking | tries | tried | trying",
    "whom": "{target} | {asked as object}",
    "for": """
          for | about | to (give <him> | hand over)
        | (if | whether) (<he> | i) ['s] (has | had | have | got | has got | had got)
    """,
    "spoken question": """
          [<subject> [<says> | turns | turned] [to]] {target} [...] <request> <what>
        | [{player} <says>] <request> <what> [[{query}] [from] {target}]
        | [<subject> [<says>] [to]] {target} is {wanted} (at home | home | in)
    """,
    "request": """
          [do | did] (you | u | ya) [happen to] (have | got | have got)
        | (have | has) (you | u) [got] | got | have | any | dyou have
        | (can | could | may) i (have | get) | (i | id | i would) (want | need | like) | ill (have | take)
        | [(can | could | will | would) (you | u)] (give me | gimme | hand over | hand me | pass me)
        | (how | what) about
    """,
    "terse question": """
          [<subject> [to] | to @asked-is-marked] {target} [for] <what>
        | <subject> [for] <what> (from | off) {target}
        | <what> [[(from | off) @asked-is-marked] {target}]
    """,
    "what": "[<article>] {wanted}",
    "article": "{article} | the | any [more] | more | <his> | (all | any) [of] [the | <his>]",
}

_ANSWERS = {
    # A number by itself comes only once, or `4 4` would be four, twice over.
    "answer": "[...] ([oh no] <replies> [<bare amount> [<after an amount>]] | <bare amount> [<after an amount>])",
    "replies": "<reply> [([...] ({not later} <reply> | <what follows a reply>))+]",
    "what follows a reply": "[<speaker>] (<handing over> @handed | <fishing> @no)",
    "reply": """
          [<speaker>] (<yes> @yes | <no> @no | <handing over> @handed | <fishing> @no | the (card | cards) {cards})
          [<as well> | either]
        | which <the asked> ((has | had | holds | held) @yes | <does not> [have | hold] @no)
        | which <the asker> (<gets> @yes | <does not> get @no)
    """,
    "speaker": "{target} : @target-speaks | <the asked> (<says> | (tells | told) (<the asker>) [to]) | <says>",
    "bare amount": "[<speaker>] [x | × | +] [only] {bare amount} [cards | card | of them]",
    "after an amount": "(<tick> @yes | <handing over> @handed)+",
    "as well": "too | as well | also | this time",
    "all along": "all along | the whole time | after all",
    "yes": """
          yes | y | yeah | yea | yeh | ya | yah | yep | yup | aye | sure | hit | true | <tick>
        | success | successful | successfully
        | <the asked> (does | did | do) | [<the asked>] (is | was) (at home | in) | at home
        | (you | u) (may | can) | certainly | yes indeed | bingo
    """,
    "tick": "✓ | ✔ | ✅ | ☑ | 👍",
    "no": """
          no {not oh no} {not denying} | n | nope | nah | naw | nay | miss | missed | false | fail | failed
        | none | nothing @no-cards | nada | zero
        | ✗ | ✘ | ❌ | ✖ | × | 🚫 | 👎
        | (no | without) [any] (luck | joy | success) | no (dice | go | {wanted}) | unsuccessful | negative | denied
        | in vain | to no avail | unsuccessfully
        | [<the asker>] ((strikes | struck) out | (comes | came) up empty | misses)
        | (you | u) (may not | cant | cannot) | (afraid | im afraid) not
        | [<the asked> ['s | is | was]] not (at home | in)
        | [<the asked>] <does not> {not denying}
        | <the asked, or nobody> <does not>
          (have | got | hold) [it | one | any | them | that | that one | [<article>] {wanted}]
        | (<the asked, or nobody> (has | had | have) | [<the asked>] got) (none | nothing | no {wanted})
        | [<the asked>] <does not> (it | one | any)
        | [<the asker>] (<gets> (none | nothing) | <does not> get [it | one | any])
    """,
    "does not": "doesnt | didnt | dont | hasnt | hadnt | havent | (does | did | do | has | had | have) not",
    "fishing": """
          (go [and] fish | go fishing | gofish | gf | fish | 🎣 | 🐟 | 🐠) [{player}] [<catch>]
        | [{player} | <he>] <goes fishing> [<catch>]
    """,
    "goes fishing": """
          (goes | went | gone) (fishing | fish) | fishing
        | (has to | had to | must | (is | was) told to) (go fish | go fishing | fish)
    """,
    "catch": "[<the asker>] (got | gets | caught | catches) ({article} | the) {drawn}",
    "handing over": """
          [<the asked>] <gives> [over | up] [<the asker>] <lot> [over | up | back @back] [to <the asker>]
        | [<the asked>] (gave | gives | (hands | handed | passes | passed) over) [to <the asker>]
        | [{player} | <he>] <gets> @about-the-asker [<lot> | it | them] [back] [(from | off) <whom>]
        | <the asked, or nobody> ['s] (has | had | have | (has | have) got | (does | did | do) have)
          (<number of them> @held | it | them | some) [<all along> @all-along]
        | (here | there) (you | u | ya) (go | are) | here ['s | is | are] <lot> | here it is | heres <lot> | take <lot>
    """,
    "gives": """
          gives | gave | give @order | hands | handed | passes | passed | forks | forked | coughs | coughed
        | surrenders | surrendered | (has to | had to | must) (give | hand | pass | surrender)
    """,
    "gets": """
          gets | got | get | getting | given | (is | was) (given | handed) | receives | received | takes | took
        | obtains | obtained | secures | secured | collects | collected | grabs | grabbed | steals | stole
        | (wins | won) @won
    """,
    "lot": "<number of them> | (it | that | that one | the card) @one | them | those",
    "number of them": """
          [only | all | <his> @owned] {amount} [more @more] [cards | card | of them]
        | both [of them | {wanted}] @two | {article} pair @two @pair
    """,
}

_BOOKS_AND_DRAWS = {
    "books": """
          (books | booked | book) @plainly
        | (lays | laid) [down] | (lay | puts | put | sets | set | slaps | slapped) down
    """,
    "that makes": "(that | which) ('s | is | was | (makes | made | gives | gave) [<the asker>]) | thats",
    "completes": "completes | completed | finishes | finished",
    "makes": """
          <completes> | makes | made | making | gets | got | [now] (has | had | have)
        | collects | collected | scores | scored
    """,
    "a book": "[{article} | the | another | <his>] [first | second | third | last | full | complete] <book>",
    "book": "book | set | family | quartet | pair @pair | (four | 4) of a kind | 📚 | 📖 | 📕",
    "ranks": "<rank> [(and <rank>)+]",
    "rank": "[all @loosely] [of] [the | <his> @loosely] [{number}] {rank} [family | book | set]",
    "draws": "draws | drew | draw | drawing | (has to | had to) draw",
    "picks": "(picks | picked | pick) [up] | pulls | pulled | (fishes | fished) [out | up]",
    "drawn": """
          [{article} | the | another] {drawn} | ({article} | one | 1) card | one | 1 | {number} cards
        | (it | <his> wish | what (<he> | i) (asked for | wanted) | the card (<he> | i) (asked for | wanted)) @lucky
    """,
    "from the stock": """
          (from | off) [the] (stock | deck | pond | pool | ocean | sea | draw pile | (middle | pile) @pile)
    """,
    "after a draw": """
          (shows | showed | show) [it [to <onlookers>] | <onlookers>] @shown | shown @shown
        | (lucky [draw | fish | dip] | (got | gets) (<his> wish | what (<he> | i) (asked for | wanted))) @lucky
        | no (luck | match)
    """,
    "onlookers": "us | <him> | me | everyone | everybody | the table",
}

_CLAIMS = {
    "claims": "claims | claimed | claim | declares | declared | declare | calls | called",
    "verdict": """
          [<it is>] (right | correct | good | successful) @right
        | (rightly | correctly | successfully | success | <tick>) @right
        | [he | she | they @they] (gets | got) it [right @surely] @right
        | ([<it is>] (wrong | incorrect) | wrongly | [<he>] (gets | got) it wrong) @wrong [<the spoiler>]
        | misplaced @misplaced
    """,
    "it is": "[<he> | it | that] (is | was | 's) | its | thats",
    "the spoiler": "[because | as] {spoiler} [still] (has | had | held) one [of them]",
    "holders": "({not after but} {holder} [has | had | holds | held | have] {cards})+",
    "true holders": "actually ({true holder} [has | had | holds | held | have] {true cards})+",
}

_SCORES = {
    "gap": "... | gap",
    "hand": "{cards} | (nothing | none) @none | no cards | empty",
    "each with a number": "({name} [has | had | got] {number} [cards | card])+",
    "each with books": "({name} [has | had | got] {number} [books | book | sets | set | pairs | pair | families])+",
    "wins": "(wins | win | won) [the (deal | hand | pool | pot | round)]",
    "loses": """
          (loses | lose | lost) [({lives} | {article}) [life | lives | letter | letters]] [each]
        | (takes | take | took | gets | get | got) ({lives} | {article}) (letter | letters) [each]
    """,
    "winners": "({not addressed} {winner})+ | {winning team} ['s] (team | side)",
    "losers": "({not addressed} {loser})+ | {losing team} ['s] (team | side)",
}

RULES = _PEOPLE | _QUESTIONS | _ANSWERS | _BOOKS_AND_DRAWS | _CLAIMS | _SCORES
