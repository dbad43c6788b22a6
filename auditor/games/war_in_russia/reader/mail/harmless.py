"""The words that a mail may hold and that can bear on no rule. Any word that is not known makes its line an error.

Nothing belongs here that could give an order, deny one, make it depend on something, or count it.
"""

import re

# These may stand anywhere, even inside an order: "I duly sent the battered 5th Army up by rail".
_FILLER = """
    aboard about absolutely accordingly actually additionally admittedly afresh ah ahead aircraft airmen alas allied
    already also altogether always am any anyhow anyway anyways approx are area away back based basically battered be
    been being beloved big blue boldly bombers boys brand-new brave bravely bravo briefly brilliantly btw bud buddy
    calmly came carefully carried carries carry cautiously certainly chaps cheerfully cheers chose cities city clean
    cleanly clearly cloudless come comes comfortably coming command complete completed completely comrade comrades
    concentration concentrations conduct conducted conducts confirm confirmed confirms consequently control conveniently
    cool crack created crisp currently damn dang daringly darn dear decided decisively deep defiantly definitely
    deliberately deliver delivered delivers depleted deployed desperately did directly do does doggedly doing done down
    dude due duly dutifully eagerly early easily effected either elected elite else elsewhere entire entirely
    essentially even evidently exactly exclusively executed exhausted fairly faithful famous farther fellows file
    finally firmly firstly flat-out flew flies flown fly flying folks foot forces formally formation formations formed
    fortunately forward forwards frankly fresh freshly frozen full fully further furthermore fyi gallant game gamely
    gently gents gladly gleefully glorious gloriously good gotta gracefully gradually grimly ground guys haha happily
    hastily heck hefty hehe her here hereby heroically hex hexes hey his hmm home honestly hooray house how however
    hurrah hurriedly huzzah immediately incidentally indeed initially instantly intrepid is issue issued issues its
    itself ju52s just kindly lads last-ditch lastly launch launched launches leading leg legally let lie lies literally
    little local located logged lol lone long-suffering lovely loyal luckily luckless made main mainly make makes making
    managed mate me meanwhile meekly men mere merely merrily mighty mission missions mod mode moreover mostly mount
    mounted mounts much myself naturally nb nearby neatly nervously nevertheless new newly nice nicely nonetheless
    normally notably noted now obviously off officially oh ok okay old one's ones only onward onwards oops opted order
    ordered other ouch out overcast overnight parked patiently peacefully per perform performed performs personally
    phase phew pilots place placed plainly planes planned player playing please pls plucky poor position positioned
    positions precisely presently pretty promised promptly pronto properly prudently purely put quickly quietly quite
    raised ran rapidly rather readily really redoubtable regrettably regular reluctantly remaining resolutely resolved
    respectively right routine routinely run runs ruthlessly sadly safely sat secondly securely sensibly
    separately set shortly side sigh simply single sir sit sits sitting situated skies sky slightly slowly small smartly
    smoothly solely some somewhat sore sortie sorties spare speedily square squarely staged stages stalwart stand
    standard standing stands stationed staunch steadfastly steadily still stood stout straight straightforward strategic
    stubbornly stukas sturdy successfully such sunny surely swiftly tactical tank tbh terrain terribly thankfully that
    thats their there theres these thirdly this tho thoroughly those time tired today total totalling totally town
    transports tried tries triumphantly troops truly trusty try turn ugh undertaken undertakes undertook unfortunately
    unhappily unit units unsurprisingly up urgently us use used uses usual valiant valiantly very veteran vigorously
    warily was way weakened wearily weary week well were whew whole wintry wir wisely woo worn-out wow wretched ya yay
    yeah yep yes yikes yup
"""
# These tell of something else than an order, so they may not lead into one: "needs special supply" gives none.
# Each stands for its forms in -s, -ed, -ing and -ly too.
_REMARKS = """
    abandon abbreviate ability able absent accept accident accord account achieve acknowledge act activity adequate
    adjacent admire admit advantage advice advise affair afford afraid against aggressive ago agree aim air alarm alert
    alive allied allow allowance almost alone ambitious ambush ammo ammunition amount anchor angry annoy answer
    anticipate anybody anyone anything anywhere apologise apologize apology appear apply appreciate approach argue arm
    armour armoured arrival ashamed aside assembly assume attempt attention attrition autumn available average avoid
    await aware awful awkward axe backbone backfire backup bad bag balance bank bare barely bargain barrier base basin
    bastion batter battle battlefield beach bear beat beautiful became become beer began begin behave believe belong
    benefit beside best bet better bit bite bitter blame bleed block bloody blunder blunt body bog boggy bold bonus boot
    border bore bother bottleneck bottom brace breakthrough bridgehead brief bring broke broken brutal buffer build
    built bulge bump bunch burden burn bury busy button cake calculate calm campaign can capable capital care careful
    careless carnage case casualty catch caught cauldron cause caution cautious celebrate challenge chance chaos charm
    cheap check cheer chew choice choke chunk circumstance claim clash clever climate cling clock close closest clumsy
    coast coffee cold collapse column comfort commander comment commit common company compel complain compliance
    complicate comply concentrate concern condition confident confuse congratulation consequence conserve consider
    constraint contact contest continue convenient cook cope corner correct corridor cost costly could count countdown
    counterattacked country countryside courage courtesy cover crack crawl crazy credit crew cripple critical crossing
    crowd cruel crumble current curse daft damage danger dangerous dare dark day dead deadline deal dear death debt
    decent decide decimate decision defeat defence defend defender defense defensive delay deliberate demand dense dent
    deplete depot depth deserve desperate despite destination detail determine devastate dice die difficult dig dire
    direction dirty disappoint disaster discover dismal disorder disrupt distance distant district disturb dodge dog
    doom downed drag drain dread drift dry due dull dust duty eager early earn ease eastern easy edge effect
    effective efficiency effort embarrass emergency empty encirclement encounter encourage end endure energy engineer
    enjoy enormous enough ensure entitle entrenchment equal equipment escort essential establish estimate evacuate
    event eventually evidence exceed excellent excite excuse exert exhaust exist expect expense expensive
    experience explain expose extent extreme eye face fact fail fair faith famine fancy far fast fatigue fault favor
    favour favourable fear feeble feel feet fence field fierce fight fighter figure fill find fine finger fire firm fit
    flak flame flank flat flexible flood fog fold folly fond food fool foothold force forest forget formidable fort
    forth fortification fortify fortress fortunate fortune fought foul fraction fragile frantic fray free freeze friend
    frighten frontage frontier frost frostbite froze frustrate fuel fun furious future gain gamble gap gas gate gather
    generous gentle gift glad glory goal god gone goodness grain grand grateful grave great grief grim grind grip grow
    guard gun gut habit hamper handful handle handsome handy hang happen happy harass harbour hard harm harsh hasty hate
    haul head headache headway health heap hear heart heat heaven heavily hell help heroic hide high hill hinder hint
    history hole hollow honest honour hook hope hopeless horizon horrible horror horse hospital hour huge humble hungry
    hunt hurry hurt ice icy idea ideal identify ill immense immobile impact impassable impede important impossible
    impress improve inactive incident indicate inevitable inflict inform information initiative injure inside insist
    insurance intact intelligence intend intense intention intercept interest invite involve iron island isolation
    isthmus jam jaw job journey joy judge junction junk justify keen keep kept kessel key kick kilometre kind king knock
    know known labour lack lake lame land lane large late laugh lazy lead leader leap learn least left legal lend less
    lesson letter level lick life lifeline like limit line linger link list little live logistic long look loose loot
    lord loss love low luck lucky lull lunch machine mad magnificent maintain major majority manage maneuver manoeuvre
    manpower map margin mark mass massive master material matter maul mauled max maximum meagre meal mean measure meat
    meet meets memory menace mention mercy merit mess met middle mild mile min mind minimum minor mischief miserable
    misery miss mix mobile mobility moderate modest moment momentum money mood morale more most mostly motion
    motorised motorized mountainous mouth mud mudbound mutual naked name narrow nasty nature navy nearest nearly neat
    necessary neck need neglect neighbour nerve nervous nest neutral news nibble nice night nightmare noble noise
    normal northern nose notch note nowhere nuisance numerous obey object objective obligation oblige observe obstacle
    obvious occasion occupation ocean odd odds offence offense offensive offer officer open operational opinion opponent
    opportunity oppose opposition optimistic orderly ordinary organise organize otherwise outflank outlook outnumber
    outpost outrun outskirts overall overextend oversight overstretch overwhelm owe pace pack pain painful panic paper
    pardon part particular partisan party pass patch path patience patient patrol pattern pause pay peace penalty
    peninsula people percent perfect peril perimeter period permission permit persist person pest petrol picture piece
    pile pin pincer pinch pity plain plan pleasant pleased pleasure plenty plug point poise policy polite popular port
    portion possible posture potential pound power powerful practice praise pray precaution precious prepare present
    press pressure prevent price pride primary principle priority prisoner prize problem procedure process profit
    progress promise proper prospect protect proud prove provision prudent punish purely purpose puzzle qualify quality
    quantity quarter question quick quiet race ragged raise range rank rapid rare rate ratio rattle raw reaction
    readiness ready real realise realize rear rearguard reason reasonable rebuild recce reckless reckon recon
    reconnaissance record recover recovery recruit reference regard region regret relax release relevant reliable relief
    rely remember remind reminder remnant remote repair replacement replenish reply report reputation require
    requirement rescue reserve resist resistance resource respect respite respond response responsibility restore
    restrict restriction reveal revenge review reward rich ridge ridiculous ring ripe rise risk rival road roadblock
    room rough round route rubbish rubble rude rugged ruin rule rumour rush rust sacrifice sad safe safety said sake
    salient salvage satisfactory satisfy savage say scale scarce scare scatter scene schedule scheme score scout scrape
    scream screen sea seal season sector secure see seek seem seen seldom sense sensible serious settle severe shabby
    shake shaky shallow shame shape sharp shelter shield shine shiver shoot shore short shortage shot shoulder show
    shred shrink shut sick siege sight sign silent silly simple since sink situation size skill skirmish slaughter sleep
    slight slim slip slope sloppy slow sluggish slush smart smell smile smoke smooth snag soak sober soft soften soggy
    soil soldier solid solution soon sorry sort sound southern space spearhead speed spend spirit splendid spoil spot
    spread spring squad squeeze stable staff stage stalemate stall stamina starve state statement steady steam steel
    steep stem steppe stick sticky stiff sting stock stone store story straggler strain strange strategy stream street
    strength stress stretch strip strong stronghold struggle stubborn stuff stupid substantial suburb success sudden
    suffer sufficient suit sum summer sun superb superior supplies supply support suppose sure surplus surprise surround
    survive survivor suspect swampy sweat sweet tactic tail talk tangle task taste tea team tell temperature temporary
    tend tense terrible terrific territory test thank thanks thaw theater theatre theory thick thin thing think thorn
    thorough thought threat threaten throat tidy tie tight tiny tip tire toe told toll too top torch touch tough tour
    toward track trade traffic tragic trail trap treat tremendous trench trick tricky trip triumph trivial trouble true
    trust truth type ugly unable unchanged uncomfortable undamaged undefended understand underway uneasy unexpected
    unfair unhappy unharmed unlucky unmoved unopposed unpleasant unready unreleased unsafe unscathed unsupported untidy
    untouched unusual upset urge urgent useful useless vain valley value vast venture verge vicinity victim victory view
    vigour village violent visible vital voice volume vulnerable wake wall wander want war warm warn wary waste watch
    water wave weak weaken weapon wear weekend weigh weight welcome western wet what whatever wheel whip wide wild
    willing win wind wing winter wise wish wobble woe won wonder wonderful wood word work worn worry worse worst worth
    wound wrap wreck yard yet yield young zone
"""
_FILLERS, _STEMS = frozenset(_FILLER.split()), frozenset(_REMARKS.split())
_ENDINGS = (("(?:s|es|d|ed|ing|ly|er|est)$", ""), ("(?:ing)$", "e"), ("(?:ies|ied|ily)$", "y"), ("(?:s|d)$", ""))


def is_filler(word: str) -> bool:
    return word.lower() in _FILLERS


def is_remark(word: str) -> bool:
    word = word.lower()
    return word in _STEMS or any(re.sub(ending, stem, word) in _STEMS for ending, stem in _ENDINGS)
