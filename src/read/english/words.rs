//! General English, by what each word can do in a clue. Only base forms are listed.

use super::vocabulary::{BETWEEN, COMPARE, Class, LOGIC, NEAR, PLACE, SIDE, Traits};
use super::word::{Words, any, run};

/// Where a word stands twice, the later entry wins.
pub const CLASSES: &[(Class, &str)] = &[
    // Nouns, adjectives and adverbs that add nothing to a clue's logic.
    (
        Class::Plain,
        "only also always currently actually really definitely certainly indeed simply exactly precisely \
         happily proudly recently today tonight yesterday now here there still already again instead alone \
         available distinct favorite favourite preferred beloved chosen particular unique new old young little big small \
         lucky happy proud fond keen partial passionate interested crazy enthusiastic famous native local own \
         total maximum max minimum top final full whole overall net annual daily weekly monthly high long \
         tall wide deep heavy due online worth able such many number type kind sort brand style variety \
         genre flavor flavour breed species level option model make color colour name surname nationality origin descent \
         job occupation profession career living hobby pastime interest passion taste subject topic theme \
         title pet animal drink beverage food meal dish snack lunch dinner breakfast dessert fruit \
         cigar cigarette activity sport game music song movie film book novel story car vehicle bike phone flower \
         plant tree bouquet bunch vase arrangement cup glass mug bottle can bowl plate slice piece pair box \
         bag picture photo portrait set collection item thing object entry gift present ticket trip tour visit journey \
         holiday vacation flight appointment session lesson class course project task order delivery \
         reservation booking presentation talk speech report paper essay article prize award medal degree \
         diploma grade score rating price cost fee bill age birthday height weight length size speed \
         distance time date day night month year week morning afternoon evening shirt hat cap dress coat \
         jacket scarf shoe tie sweater jersey uniform costume outfit hair eye wall roof garden yard street \
         road avenue town city country state row line queue team group squad crew club band family \
         couple company firm shop store school college university office work account tank aquarium cage \
         money cash point race shift role part",
    ),
    // Verbs that say that their subject and object go together.
    (
        Class::Verb,
        "have own keep hold possess carry bring take get receive obtain acquire collect gather earn win \
         buy purchase order book reserve rent hire lease borrow lend sell pay spend charge cost donate give \
         offer request ask choose pick select opt try use need require contain include comprise feature \
         involve cover concern focus deal specialize specialise major minor drink sip brew pour eat dine \
         munch snack taste cook bake grill roast fry prepare serve smoke puff chew rear raise breed feed \
         adopt rescue foster tend care walk ride drive fly sail row paddle pilot steer captain travel \
         commute go come arrive leave depart return move head journey tour trek hike climb run jog swim \
         dive jump leap throw toss kick hit shoot catch lift cycle ski skate surf dance sing play perform \
         act star direct produce compose conduct record listen read write pen author publish edit translate \
         study learn teach speak talk discuss present lecture report research practice practise train coach \
         work manage operate handle host organize organise sponsor represent support run found establish \
         make build create craft carve design draw paint sketch sculpt knit sew weave stitch fold print \
         photograph film shape decorate color colour dye grow plant harvest water wear sport dress don \
         start begin open launch debut premiere release issue finish end complete close last graduate \
         retire join enter enroll enrol register sign attend participate compete race score rank place rate \
         tally log post weigh measure span reach total amount gross net yield fetch price value list \
         find discover locate spot identify invent develop manufacture assemble install repair fix restore \
         clean wash deliver ship send mail pack load park dock land drop deploy schedule assign allot \
         book set put submit file award elect appoint employ base celebrate bear hail originate belong \
         suffer complain treat examine inspect test check answer solve do turn mark label number display \
         show exhibit air screen stream download upgrade save invest bid owe hunt fish camp explore \
         practice mix fill top flavor flavour garnish wrap tag type code program engineer volunteer \
         qualify cross occur happen appear fall date age form bottle cast plan aim expire look combat cure heal prevent relieve sleep hang moor bind light wield champion \
         advocate promote endorse demonstrate display donate fund finance sponsor insure process harvest brew \
         mine dig excavate unearth recover retrieve sight observe dedicate devote contribute \
         stock store supply provide import export deposit withdraw refund redeem swear rely depend \
         revolve pertain belong focus concentrate excel perform rehearse audition narrate illustrate animate \
         choreograph arrange curate hatch spawn bloom ripen mature ferment distill chop slice stir toast \
         season sprinkle stuff frost ice glaze polish mend darn crochet embroider mold mould forge weld \
         navigate cruise roam wander race sprint glide soar orbit board disembark embark exit \
         relocate emigrate immigrate vacation honeymoon wed consume devour gulp nibble \
         suppose say believe expect decide manage seat situate position house accommodate",
    ),
    // Verbs that may hold between two people, and then do not mean that they are one.
    (
        Class::Social,
        "like love adore enjoy prefer favor favour fancy want crave cherish appreciate watch see visit \
         meet know call phone help lead guide invite accompany interview greet thank remember marry",
    ),
    (Class::Dwell, "live reside dwell stay sit stand lie occupy inhabit lodge wait rest"),
    (Class::Naming, "named called nicknamed titled entitled"),
    // Verbs that say that their subject and object do not go together.
    (Class::Against, "dislike hate detest loathe despise abhor avoid shun refuse reject decline lack"),
    (
        Class::Person,
        "person people man men woman women one someone somebody guy lady gentleman fellow chap folk boy girl \
         child children kid baby adult individual resident inhabitant occupant tenant homeowner owner \
         citizen national fan enthusiast buff fanatic aficionado devotee hobbyist expert specialist lover \
         student pupil teacher customer client guest patient member employee worker contestant competitor \
         participant candidate athlete player passenger tourist visitor author artist chef doctor",
    ),
    // People who are named by their tie to somebody else.
    (
        Class::Kin,
        "friend brother sister sibling twin mother father mum mom dad parent son daughter husband wife \
         spouse partner cousin uncle aunt nephew niece grandmother grandfather grandson granddaughter \
         boyfriend girlfriend fiance fiancee rival enemy opponent boss colleague coworker classmate \
         roommate teammate landlord relative mentor assistant successor predecessor ex",
    ),
    (
        Class::House,
        "house home villa cottage cabin residence dwelling building apartment flat position spot seat door floor",
    ),
    (Class::Title, "mr mrs ms miss dr prof professor sir st mt"),
    // Words that change a clue's logic. Outside a phrase that we know, they get the clue refused.
    (
        Class::Loaded,
        "neighbor neighbour neighboring neighbouring adjoining leftmost rightmost sandwiched \
         opposite across near nearby close far beyond past beside besides alongside adjacent next among \
         amongst between around round over under underneath beneath behind ahead front back rear side \
         corner edge middle center centre right left east west north south clockwise diagonal diagonally \
         upstairs downstairs ground bottom toward towards away apart along down outside inside within \
         facing against versus vs unlike except excluding despite until till since because although though \
         whenever whether when once than so therefore thus else otherwise respectively \
         all any some several few both each every everyone everybody anyone anybody anything something \
         nobody none nothing other another others same different similar equal equally identical \
         together separate twice thrice half double triple times combined sum difference average \
         odd even parity prime divisible multiple consecutive alphabetical alphabetically alphabet \
         initial vowel consonant syllable rhyme spell spelling previous following former formerly latter \
         previously last may might could would should maybe perhaps possibly probably likely unlikely \
         supposedly allegedly apparently reportedly seem claim think guess doubt suspect pretend deny \
         sometimes often usually occasionally rarely seldom hardly barely scarcely almost nearly \
         approximately roughly just directly immediately somewhere anywhere somewhat sometime very much \
         false untrue true lying liar impossible possible correct correctly certain \
         envy admire respect trust distrust resent fear dread pity blame accuse annoy bother offend insult \
         wish hope dream intend deserve ought imagine consider attempt argue quarrel fight divorce kiss befriend beat defeat outrank outscore outweigh outlive \
         surpass exceed trail follow precede succeed overtake pass face overlook border adjoin flank \
         surround touch share swap trade exchange replace resemble match chase ignore forget missed misses skip \
         fail lose quit stop cancel abandon ban forbid exclude omit steal scare frighten terrify disgust \
         relate jealous envious afraid scared allergic allergy aversion phobia hatred crush angry free \
         intolerant absent unable rather",
    ),
    (Class::Verb, "rear end"),
    (Class::Article, "the a an this these those"),
    (
        Class::Preposition,
        "of in on at to for from by with about as into onto upon during per via through up out off",
    ),
    (Class::Be, "is are was were be been being"),
    (Class::Auxiliary, "do does did will shall can must"),
    (Class::Relative, "who whom whose which that where whoever what"),
    (Class::Pronoun, "he she it they him his her hers its their them himself herself"),
    (Class::Not, "not never no without nowhere"),
    (Class::Title, "miss"),
];

/// The words around which each kind of phrase is built. A pattern is tried only where one is near.
pub const KEY_WORDS: [(Traits, &str); 6] = [
    (SIDE, "left right leftmost rightmost end ends outer outermost"),
    (
        NEAR,
        "next adjacent beside alongside neighbor neighbour neighbors neighbours neighboring neighbouring \
         adjoining adjoins consecutive side apart away from opposite parity parities",
    ),
    (BETWEEN, "between separate separates separated separating"),
    (PLACE, "front back last final penultimate middle center centre central odd even top bottom"),
    (
        LOGIC,
        "same different distinct separate other order false untrue true case only nothing though anything",
    ),
    (COMPARE, "front short"),
];

/// Words with no key that a phrase may start with.
pub const OPENERS: Words =
    any!("to on at in a an there it exactly precisely sandwiched immediate direct straight extreme anytime");

pub const CURRENCIES: Words = any!("$ £ € ¥ ₹");

/// Words that are harmless in most places, but that `loaded` refuses in some.
pub const TOUCHY: Words =
    any!("about to as both by top pre post mid early late circa s up out off down only alone");

/// After "lives", these say where somebody does not live.
pub const ASIDE: Words = any!("by up off out from to");

/// Negations that are one word with no apostrophe.
pub const CONTRACTIONS: Words =
    any!("cannot cant wont isnt arent wasnt werent doesnt dont didnt hasnt havent");

/// Story that makes the row something else.
pub const OTHER_LAYOUTS: &[&[Words]] =
    &[run!("right", "to", "left"), run!("in around", "a", "circle ring"), run!("round circular", "table")];

/// Story that takes a clue back.
pub const FALSEHOODS: &[&[Words]] = &[run!("is are", "false lying untrue lies"), run!("a", "lie liar")];

/// Past forms that no rule gives, as `form:base`.
pub const IRREGULAR: &str = "slept:sleep hung:hang bound:bind lit:light dug:dig swore:swear had:have kept:keep held:hold brought:bring took:take taken:take got:get gotten:get \
    won:win bought:buy lent:lend sold:sell paid:pay spent:spend gave:give given:give chose:choose \
    dealt:deal drank:drink drunk:drink ate:eat eaten:eat bred:breed fed:feed rode:ride ridden:ride \
    drove:drive driven:drive flew:fly flown:fly went:go gone:go came:come ran:run swam:swim swum:swim \
    dove:dive leapt:leap threw:throw thrown:throw shot:shoot caught:catch sang:sing sung:sing wrote:write \
    written:write learnt:learn taught:teach spoke:speak spoken:speak made:make built:build drew:draw \
    drawn:draw sewn:sew wove:weave woven:weave grew:grow grown:grow wore:wear worn:wear began:begin \
    begun:begin found:find sent:send born:bear done:do shown:show fell:fall said:say saw:see seen:see \
    met:meet knew:know known:know led:lead sat:sit stood:stand dwelt:dwell lost:lose stole:steal \
    stolen:steal forgot:forget forgotten:forget fought:fight beaten:beat thought:think overtook:overtake";

/// Words that name the same value. The first of each is the one that the rest are matched as.
pub const SYNONYMS: &str = "january jan,february feb,march mar,april apr,june jun,july jul,august aug,\
    september sep sept,october oct,november nov,december dec,monday mon,tuesday tue tues,wednesday wed,\
    thursday thu thur thurs,friday fri,saturday sat,sunday sun,gray grey,color colour,favorite favourite,\
    flavor flavour,blond blonde,mouse mice,goose geese,ox oxen,wolf wolves,calf calves,knife knives,\
    scarf scarves,leaf leaves,noon midday,foot feet ft,pound lb lbs,saint st,mount mt,television tv,avenue ave,road rd,\
    person people,man men,woman women,child children";

/// A people's adjective, its nouns and its country.
pub const PEOPLES: &str = "british brit briton britain,english englishman englishwoman england,\
    scottish scot scots scotsman scotswoman scotland,irish irishman irishwoman ireland,welsh welshman wales,\
    french frenchman frenchwoman france,dutch dutchman dutchwoman netherlands holland,german germany,\
    spanish spaniard spain,swedish swede sweden,danish dane denmark,finnish finn finland,norwegian norway,\
    polish pole poland,turkish turk turkey,italian italy,greek greece,portuguese portugal,swiss switzerland,\
    belgian belgium,austrian austria,hungarian hungary,czech czechia,slovak slovakian slovakia,\
    croatian croat croatia,serbian serb serbia,romanian romania,bulgarian bulgaria,russian russia,\
    ukrainian ukraine,icelandic icelander iceland,american america,canadian canada,mexican mexico,\
    cuban cuba,brazilian brazil,argentine argentinian argentina,chilean chile,peruvian peru,\
    colombian colombia,chinese china,japanese japan,korean korea,indian india,pakistani pakistan,\
    thai thailand,vietnamese vietnam,filipino filipina philippines,indonesian indonesia,malaysian malaysia,\
    iranian iran,iraqi iraq,israeli israel,egyptian egypt,moroccan morocco,nigerian nigeria,kenyan kenya,\
    ghanaian ghana,ethiopian ethiopia,australian aussie australia";

pub const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";
pub const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
pub const TENS: &str = "thirty forty fifty sixty seventy eighty ninety";

/// Nouns that a place in a row may be counted in, besides those of [`Class::House`].
pub const PLACE_NOUNS: Words = any!(
    "place slot room lane desk chair stool table stall booth locker bay berth plot \
    pitch tent hut chalet carriage cage shelf storey story space tower compartment bench peg hook kennel cubicle"
);

/// Words that may come before "to" and a verb without undoing the verb.
pub const LEADS_TO: Words = any!(
    "be have go get come like love prefer want need plan aim choose decide manage opt elect \
    schedule set due book say believe suppose expect happen use train able"
);

/// Verbs that mean doing without, when "up", "out", "off" or "down" follows.
pub const TURNS_AWAY: Words =
    any!("give turn leave opt drop run sell swear sit back pull cut ruled rules rule");

/// Each is to the other as the other is to it.
pub const CONVERSES: [&[Words; 2]; 3] = [
    run!("mother father parent mum mom dad", "son daughter child children kid"),
    run!("wife", "husband"),
    run!("girlfriend", "boyfriend"),
];

/// Verbs whose "after" has nothing to do with time.
pub const TAKES_AFTER: Words = any!("look named called model modeled modelled patterned styled");

/// Words of [`Class::Loaded`] that are harmless as nouns.
pub const ALSO_NOUNS: Words = any!("match trail pass exchange trade claim attempt dream fight");

/// Words that a heading has around the name of its category.
pub const HEADING_FILLER: Words = any!(
    "each every everyone everybody all person people unique different distinct \
    favorite favourite type kind level something possible option available following house"
);

/// A common sort of category.
pub struct Topic {
    pub name: &'static str,
    /// What its list may be called.
    pub headings: Words,
    /// Words that stand near its values.
    pub cues: Words,
}

const fn topic(name: &'static str, &[headings, cues]: &[Words; 2]) -> Topic {
    Topic { name, headings, cues }
}

pub const NAME: &str = "Name";
pub const NATIONALITY: &str = "Nationality";
pub const COLOR: &str = "Color";
pub const PET: &str = "Pet";
pub const JOB: &str = "Job";
pub const HOME: &str = "Home";

pub const TOPICS: &[Topic] = &[
    topic(NAME, run!("name surname", "named called")),
    topic(NATIONALITY, run!("nationality nation national", "nationality")),
    topic(COLOR, run!("color colour", "house home paint")),
    topic("Drink", run!("drink beverage juice", "drink sip")),
    topic("Smoke", run!("smoke cigar cigarette tobacco", "smoke puff")),
    topic(PET, run!("pet animal", "own keep rear raise breed adopt")),
    topic("Food", run!("food meal dish snack lunch dinner breakfast dessert fruit", "eat munch cook")),
    topic("Sport", run!("sport game", "play")),
    topic("Instrument", run!("instrument", "play")),
    topic("Hobby", run!("hobby pastime activity", "enjoy")),
    topic(JOB, run!("job occupation profession career trade", "work")),
    topic("Car", run!("car vehicle transport", "drive ride travel commute")),
    topic("Music", run!("music song", "listen")),
    topic("Film", run!("movie film", "watch")),
    topic("Book", run!("book novel magazine newspaper", "read")),
    topic("Plant", run!("plant flower tree crop vegetable", "grow plant")),
    topic("Clothes", run!("shirt hat shoe dress scarf coat jacket clothes clothing", "wear")),
    topic("Subject", run!("subject major", "study teach")),
    topic("Language", run!("language", "speak")),
    topic(HOME, run!("town city hometown country state location destination street place venue", "from")),
];
