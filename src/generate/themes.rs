//! The categories that puzzles are made of, each with its own verbs.

use crate::puzzle::List;

/// How to say that somebody has a value, which stands for the `{}`.
#[derive(Clone, Debug)]
pub struct Voice {
    /// "the person who drinks {}".
    pub person: String,
    /// "drinks {}".
    pub has: String,
    pub lacks: String,
    /// Whether its values are the names that answer "who".
    pub is_name: bool,
}

#[derive(Clone, Debug)]
pub struct Theme {
    pub list: List,
    pub voice: Voice,
}

/// Each is a name, the person, has, lacks, and the values. No value is in two, or is a word of another's.
const BUILT_IN: [[&str; 5]; 12] = [
    [
        "Name",
        "{}",
        "is {}",
        "is not {}",
        "Ana,Ben,Cleo,Dev,Elif,Farid,Greta,Hugo,Ines,Jonas,Keiko,Luca,Mira,Noel,Omar,Priya",
    ],
    [
        "Color",
        "the owner of the {} house",
        "lives in the {} house",
        "does not live in the {} house",
        "red,blue,green,yellow,white,purple,gray,pink,brown,black,teal,beige",
    ],
    [
        "Drink",
        "the {} drinker",
        "drinks {}",
        "does not drink {}",
        "tea,coffee,milk,water,cocoa,lemonade,cider,cola,kefir,soda,juice,kombucha",
    ],
    [
        "Pet",
        "the {} owner",
        "keeps the {}",
        "does not keep the {}",
        "cat,dog,parrot,rabbit,tortoise,ferret,gecko,pony,hamster,goat,canary,zebra",
    ],
    [
        "Job",
        "the {}",
        "is the {}",
        "is not the {}",
        "baker,nurse,pilot,dentist,florist,judge,plumber,architect,librarian,tailor,chemist,mechanic",
    ],
    [
        "Sport",
        "the {} player",
        "plays {}",
        "does not play {}",
        "tennis,hockey,golf,rugby,cricket,squash,netball,baseball,polo,lacrosse,badminton,volleyball",
    ],
    [
        "Food",
        "the person who eats {}",
        "eats {}",
        "does not eat {}",
        "pizza,soup,curry,noodles,salad,sushi,tacos,risotto,falafel,pancakes,dumplings,paella",
    ],
    [
        "Flower",
        "the person who grows {}",
        "grows {}",
        "does not grow {}",
        "roses,tulips,daisies,lilies,orchids,poppies,dahlias,peonies,asters,sunflowers,pansies,lupins",
    ],
    [
        "Music",
        "the {} fan",
        "listens to {}",
        "does not listen to {}",
        "jazz,opera,reggae,techno,gospel,punk,disco,salsa,bluegrass,funk,ska,flamenco",
    ],
    [
        "Vehicle",
        "the {} driver",
        "drives the {}",
        "does not drive the {}",
        "van,jeep,truck,taxi,tractor,limousine,camper,hatchback,minibus,convertible,ambulance,buggy",
    ],
    [
        "Subject",
        "the {} student",
        "studies {}",
        "does not study {}",
        "history,physics,biology,law,geology,economics,algebra,astronomy,botany,philosophy,poetry,zoology",
    ],
    [
        "Hat",
        "the person in the {}",
        "wears the {}",
        "does not wear the {}",
        "beret,fedora,beanie,trilby,sombrero,bonnet,turban,panama,fez,boater,stetson,helmet",
    ],
];

pub fn built_in() -> Vec<Theme> {
    let theme = |[name, person, has, lacks, values]: [&str; 5]| {
        let voice =
            Voice { person: person.into(), has: has.into(), lacks: lacks.into(), is_name: name == "Name" };
        Some(Theme { list: List::new(name.into(), values.split(',').map(Into::into).collect())?, voice })
    };
    BUILT_IN.into_iter().filter_map(theme).collect()
}

impl Theme {
    /// A user's own list. Nothing is known of its verbs, so it gets ones that suit anything.
    pub fn own(list: List) -> Self {
        let is_name = list.is_of_people;
        let noun = list.name.to_lowercase();
        let noun = noun.strip_suffix("ies").map(|stem| format!("{stem}y")).unwrap_or_else(|| {
            noun.strip_suffix('s')
                .filter(|stem| {
                    !stem.ends_with(['s', 'u', 'i', 'e']) || stem.ends_with("me") || stem.ends_with("ge")
                })
                .unwrap_or(&noun)
                .into()
        });
        let [person, has, lacks] = match is_name {
            true => ["{}".into(), "is {}".into(), "is not {}".into()],
            false => [
                format!("the person whose {noun} is {{}}"),
                format!("has the {noun} {{}}"),
                format!("does not have the {noun} {{}}"),
            ],
        };
        Self { voice: Voice { person, has, lacks, is_name }, list }
    }
}
