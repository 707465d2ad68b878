pronouns:
  she:
    share: 48
    names: [Ada, Anouk, Bea, Cora, Edda, Esme, Greta, Hana, Ilse, Ines, Kaia, Lale, Lucía, Mira, Nadia, Oona, Pia,
            Runa, Thea, Uma, Vera, Yara, Zoë, Agnes, Aiko, Alma, Amara, Astrid, Bettina, Carmen, Celia, Dalia, Elif,
            Farah, Freya, Gita, Helga, Ida, Irena, Jia, Katya, Leila, Lotte, Maeve, Marta, Mei, Nell, Nia, Olga,
            Petra, Priya, Rosa, Sanne, Selma, Signe, Tamsin, Tilda, Una, Wanda, Yuki]
  he:
    share: 48
    names: [Amir, Bruno, Cato, Dmitri, Elio, Farid, Hugo, Imre, Jonas, Kenji, Leon, Malik, Nils, Otto, Quentin, Rafa,
            Tariq, Wim, Anders, Anton, Arjun, Basil, Bram, Caspar, Dario, Edwin, Emeka, Enzo, Felix, Goran, Hamid,
            Henrik, Idris, Ivo, Jasper, Joaquín, Kofi, Lars, Luca, Marek, Mateo, Milos, Nestor, Omar, Oskar, Pavel,
            Piet, Ravi, Rufus, Silas, Stefan, Takumi, Tomas, Ulrich, Viktor, Walter, Yusuf, Zoltan]
  they:
    share: 4
life_stages:
  child: {role: pupil}
  elder: {role: pensioner}
activities:
  study: {posture: seated, furniture: desk, works: true, chats_per_hour: 2, mood_per_hour: -60, did: had lessons}
schedules:
  school day:
    - {from: 7:00, at: home, do: rest, days: weekdays}
    - {from: 8:15, at: work, do: study, days: weekdays}
    - {from: 15:00, at: home, do: rest, days: weekdays}
    - {from: 8:30, at: home, do: rest, days: weekends}
    - {from: 20:45, at: home, do: sleep}
pasts:
  born here: {text: Was born in this street.}
  moved young: {text: Came from the outpost as a small child.}
  fever: {text: Nearly died of a fever one winter.}
  ran away: {text: Ran away from home once and got as far as the terminal., least_age: 10}
  at sea: {text: Crewed the shuttle for some years., least_age: 28}
  left school: {text: Left school early to keep the family., least_age: 18}
  jilted: {text: Was left at the altar., least_age: 25}
  strike: {text: Walked out in the great strike and lost a year's pay., least_age: 40}
  shop failed: {text: Had a shop that failed., least_age: 35}
  acquitted: {text: Was once tried for fraud and acquitted., least_age: 30}
  inheritance: {text: Came into money and spent it., least_age: 25}
  widowed: {text: Buried a first love., least_age: 45}
  flood: {text: Pulled a neighbour out of the flood., least_age: 20}
  singer: {text: Used to sing in the club., least_age: 30}
tuning:
  households:
    grudge_percent: 45                # of pairs of adult neighbours, in the one layer that is for grudges
    relative_percent: 40
