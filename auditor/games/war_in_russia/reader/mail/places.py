"""Cities and rivers of the map, which a mail may name in any letter case."""


def _names(text: str) -> frozenset[str]:
    return frozenset(name.replace("_", " ") for name in text.split())


CITIES = _names("""
    archangel armavir astrakhan baku baranovichi batumi belgorod belgrade berdichev berlin bialystok bobruisk borisov
    breslau brest brest_litovsk briansk bryansk bucharest budapest charkow chelyabinsk cherkassy chernigov cholm danzig
    daugavpils demyansk dnepropetrovsk dvinsk elista gomel gorki gorky grodno grozny helsinki izyum kalach kalinin
    kaluga kassel kaunas kazan kerch kharkov kherson kholm kiev kiew kirovograd kishinev klin kolomna konigsberg konotop
    korosten kovel kovno krakow krasnodar kremenchug krivoi_rog krivoy_rog kuibyshev kursk leningrad lublin luga lutsk
    lvov lwow maikop mariupol melitopol memel millerovo minsk mogilev moscow moskau mozhaisk murmansk narva nevel
    nikolaev nikolayev nikopol novgorod novorossisk novorossiysk odessa orel orsha ostrov perekop petrozavodsk pinsk
    ploesti polotsk poltava prague proskurov pskov riga roslavl rostov rostow rovno ryazan rzhev saratov sevastopol
    sewastopol siauliai simferopol smolensk stalingrad stalino staraya_russa stavropol sumy sverdlovsk taganrog tallinn
    tambov tarnopol tbilisi tikhvin tula uman velikie_luki velikiye_luki vienna viipuri vilna vilnius vinnitsa vitebsk
    vologda voronezh voroshilovgrad vyazma vyborg warsaw woronesch yaroslavl yelets yelnya zaporozhe zaporozhye zhitomir
""")
RIVERS = _names("""
    berezina bug chir danube desna dnepr dnestr dnieper dniester don donets dvina kuban lovat manych mius narew neman
    neva niemen oder oka oskol prut psel san seim sozh svir terek ugra velikaya vistula volga volkhov
""")
WESTERN_FRONTS = _names("italy france")
REGIONS = _names("""
    baltic baltics caucasus crimea donbas donbass karelia ladoga lake_ladoga pripet pripyat ukraine urals
    valdai
""")
