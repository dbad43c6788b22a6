"""The words that a mail may hold and that can bear on no rule. Any word that is not known makes its line an error.

Nothing belongs here that could give an order, deny one, make it depend on something, or count it.
"""

import re

# These may stand anywhere, even inside an order: "I duly sent the battered 5th Army up by rail".
_FILLER = """
    about accordingly ah ahead aircraft airmen alas allied already also altogether always am any anyway are area away
    back based battered be been being beloved big boldly bombers boys brave bravely briefly btw came carefully carried
    carries carry cautiously chaps chose cities city clearly come comes coming command complete completed completely
    concentration concentrations conduct conducted conducts confirm confirmed confirms control crack created currently
    dear decided deep depleted deployed did directly do does doing done down due duly dutifully early either elite else
    elsewhere entire entirely even exactly executed exhausted fairly faithful famous farther fellows file finally firmly
    flew flies flown fly flying foot forces formally formation formations formed fortunately forward forwards fresh
    frozen full fully further fyi gallant game gently gladly good ground haha happily hastily her here hereby hex
    hexes his home hooray house how hurrah immediately initially is issue issued issues its itself ju52s just lads
    last-ditch launch launched launches leading leg let lie lies little local located lol lone lovely luckily made main
    mainly make makes making managed me meanwhile men mere mission missions mod mode mostly mount mounted mounts much
    myself naturally nearby neatly new nice nicely now obviously off officially oh ok okay old one's ones only onward
    onwards oops order ordered other out overnight per perform performed performs phase phew pilots place placed planes
    planned player playing please pls plucky poor position positioned positions pretty promised promptly properly put
    quickly quite raised ran rather really regrettably regular remaining resolved respectively right run runs sadly
    safely sat securely set shortly side sigh simply single sit sits sitting skies sky slowly small some somewhat sortie
    sorties spare square stand standard standing stands stationed steadily still stood straight straightforward
    strategic stukas successfully such sunny tactical tank terrain thankfully that thats their there theres these this
    those time tired today total totalling totally town transports tried tries troops trusty try turn ugh unfortunately
    unit units up us use used uses usual very veteran was way weakened weary week well were whole wir woo worn-out
    wretched yay yep yes
"""
# These tell of something else than an order, so they may not lead into one: "needs special supply" gives none.
# Each stands for its forms in -s, -ed, -ing and -ly too.
_REMARKS = """
    abandon abbreviate able accept accord acknowledge adjacent advantage afford afraid against ago agree air alive
    allied allow allowance almost alone amount annoy answer anybody anyone anything anywhere appear apply appreciate
    approach arm armour armoured arrival assembly assume attempt attention autumn available avoid aware awful bad
    balance bank bare battle beat beautiful became become began begin believe belong beside best better bit blame bleed
    block bloody bog bold bonus border bother breakthrough bridgehead brief bring broke broken buffer build built bulge
    burn busy button calm can capital care case casualty catch caught cause chance cheap check chew claim clock close
    closest coast cold collapse column comment compliance comply concern condition consequence consider contact continue
    corner correct corridor cost costly could count countdown counterattacked courtesy cover crack crew crossing current
    damage danger dangerous day deadline deal debt decent decide defence defend defender defense defensive delay deplete
    depot despite detail die difficult dig direction disappoint disaster distance doom downed dry due duty early eastern
    easy edge effect effort empty encirclement encounter end enough entrenchment equal escort essential establish
    evacuate eventually exceed excellent excuse exhaust exist expect experience explain expose face fact fail fair far
    fast favour fear feel feet fight fighter figure fill find fine firm fit flak flank flat flood forest forget fort
    forth fortification fortify fortunate fought foul free freeze friend frontier frost froze fuel fun future gain gap
    glad gone grateful great grind guard happy harass hard harm haul heavily help heroic high hill honest honour hope
    hopeless horrible horse hungry hurt ice idea impassable important impossible inform information inside intact intend
    intercept interest isolation job junction keen keep kept kessel key kilometre kind know known lack lake land large
    late lead least left legal lend less letter level life like limit line link list little live logistic long look loss
    low lucky majority manage map matter mauled max maximum mean meet meets mess met middle mile min mind minimum minor
    miserable miss mobile modest moment more most mostly motorised motorized mud mudbound narrow nasty nearest nearly
    necessary need neighbour news nice night normal northern note nowhere obey objective oblige observe obstacle
    occupation odds offensive open operational opponent opportunity opposition ordinary otherwise outnumber outskirts
    overall oversight pace painful part pass pause pay peace penalty perfect perimeter permit pincer pity plain plan
    pleased point port possible powerful precaution prepare present press pressure prevent price problem progress
    promise proper protect prudent purely purpose qualify quality quantity question quick quiet raise range ratio
    readiness ready rear reason rebuild record recover reference regard region release relevant relief remember remind
    reminder remnant repair replacement reply report require requirement reserve resistance respect respite
    responsibility restrict restriction ring risk road room rough round route rule rush sad safe safety said salient
    satisfy say scare score screen sea seal season secure see seem seen sense serious shame shape shelter shoot shore
    short shot show siege sight sign since situation slight slow smoke snag soft soil solid soon sorry sort southern
    space spearhead speed spend spot spring squeeze stage starve state statement steady steppe stiff stock straggler
    strength stretch strong stubborn stuff suffer sufficient sum summer supplies supply support suppose sure surprise
    survive survivor tell terrible territory thanks thaw thin thing think thought threat threaten tight told too torch
    tough toward track trap trouble true type unable undamaged undefended understand unharmed unmoved unopposed
    unreleased unsupported untouched useful useless vain valley value victim victory view village visible vulnerable
    wall want war warn waste watch water weak weaken welcome western wet what whatever wide winter wise wish won wood
    word work worn worry worse worth wreck yet zone
"""
_FILLERS, _STEMS = frozenset(_FILLER.split()), frozenset(_REMARKS.split())
_ENDINGS = (("(?:s|es|d|ed|ing|ly|er|est)$", ""), ("(?:ing)$", "e"), ("(?:ies|ied|ily)$", "y"), ("(?:s|d)$", ""))


def is_filler(word: str) -> bool:
    return word.lower() in _FILLERS


def is_remark(word: str) -> bool:
    word = word.lower()
    return word in _STEMS or any(re.sub(ending, stem, word) in _STEMS for ending, stem in _ENDINGS)
