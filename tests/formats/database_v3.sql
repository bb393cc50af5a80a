-- Schema version 3: the content of version 2, mined again. Every paper is invented.
PRAGMA application_id = 1514491724;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE articles (
    id INTEGER PRIMARY KEY REFERENCES sources (id) ON DELETE CASCADE,
    paper TEXT NOT NULL,
    title_key TEXT,
    version TEXT NOT NULL,
    mentions TEXT,
    reason TEXT
, pack TEXT NOT NULL DEFAULT 'zeolite');
INSERT INTO "articles" VALUES(10,'10.5555/invented.1',NULL,'4/d5527e7837c9f37f',NULL,NULL,'zeolite');
INSERT INTO "articles" VALUES(11,'10.5555/invented.1','inventedexamplegermaniuminanltntypezeolite','4/d5527e7837c9f37f',NULL,NULL,'zeolite');
INSERT INTO "articles" VALUES(12,'10.5555/invented.2','inventedexamplecrackinghexaneoveracommercialcatalyst','4/d5527e7837c9f37f',NULL,'its zeolite was bought','zeolite');
INSERT INTO "articles" VALUES(13,'10.5555/invented.scr.1','copperandironchabazitefornh3scrofnoxaninventedexample','4/768b79696ca489c2',NULL,NULL,'scr');
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY REFERENCES sources (id) ON DELETE CASCADE,
    paper TEXT NOT NULL,
    origin TEXT NOT NULL,
    verdict TEXT NOT NULL,
    note TEXT,
    decided_at TEXT NOT NULL,
    siblings TEXT NOT NULL
);
INSERT INTO "decisions" VALUES(6,'10.5555/invented.1','mined','corrected','potassium, not sodium','2026-01-01T00:00:00+00:00','["813929887c"]');
INSERT INTO "decisions" VALUES(7,'10.5555/invented.11','user','rejected',NULL,'2026-01-01T00:00:00+00:00','["84b774dcdd"]');
CREATE TABLE elements (
    recipe_id INTEGER NOT NULL REFERENCES recipes (id) ON DELETE CASCADE,
    element TEXT NOT NULL,
    PRIMARY KEY (recipe_id, element)
);
INSERT INTO "elements" VALUES(1,'Al');
INSERT INTO "elements" VALUES(1,'Na');
INSERT INTO "elements" VALUES(1,'Si');
INSERT INTO "elements" VALUES(2,'F');
INSERT INTO "elements" VALUES(2,'Si');
INSERT INTO "elements" VALUES(3,'Al');
INSERT INTO "elements" VALUES(3,'K');
INSERT INTO "elements" VALUES(3,'Si');
INSERT INTO "elements" VALUES(4,'Al');
INSERT INTO "elements" VALUES(4,'P');
INSERT INTO "elements" VALUES(7,'Al');
INSERT INTO "elements" VALUES(7,'Ge');
INSERT INTO "elements" VALUES(7,'Na');
INSERT INTO "elements" VALUES(7,'Si');
INSERT INTO "elements" VALUES(8,'Al');
INSERT INTO "elements" VALUES(8,'Ge');
INSERT INTO "elements" VALUES(8,'K');
INSERT INTO "elements" VALUES(8,'Si');
INSERT INTO "elements" VALUES(9,'F');
INSERT INTO "elements" VALUES(9,'Si');
INSERT INTO "elements" VALUES(10,'Ge');
INSERT INTO "elements" VALUES(10,'Na');
INSERT INTO "elements" VALUES(10,'Si');
INSERT INTO "elements" VALUES(11,'Al');
INSERT INTO "elements" VALUES(11,'Ge');
INSERT INTO "elements" VALUES(11,'Na');
INSERT INTO "elements" VALUES(11,'Si');
CREATE TABLE evidence (
    id INTEGER PRIMARY KEY,
    recipe_id INTEGER NOT NULL REFERENCES recipes (id) ON DELETE CASCADE,
    row INTEGER,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    place TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    quote_id INTEGER NOT NULL REFERENCES quotes (id) ON DELETE CASCADE,
    rule TEXT NOT NULL
, quote_start INTEGER);
INSERT INTO "evidence" VALUES(1,1,2,'row','','row 2',0,61,1,'user',NULL);
INSERT INTO "evidence" VALUES(2,2,3,'row','','row 3',0,57,2,'user',NULL);
INSERT INTO "evidence" VALUES(3,3,4,'row','','row 4',0,76,3,'user',NULL);
INSERT INTO "evidence" VALUES(4,4,5,'row','','row 5',0,51,4,'user',NULL);
INSERT INTO "evidence" VALUES(43,7,NULL,'framework','LTN','Synthesis, paragraph 1',4,7,10,'framework code',NULL);
INSERT INTO "evidence" VALUES(44,7,NULL,'element','Al','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(45,7,NULL,'element','Ge','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(46,7,NULL,'element','Na','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(47,7,NULL,'element','Si','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(48,7,NULL,'gel','0.8  SiO2','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(49,7,NULL,'gel','0.2  GeO2','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(50,7,NULL,'gel','0.25  Al2O3','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(51,7,NULL,'gel','0.4  Na2O','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(52,7,NULL,'gel','0.5  TMAOH','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(53,7,NULL,'gel','40  H2O','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(54,7,NULL,'osda','tetramethylammonium hydroxide (TMAOH)','Synthesis, paragraph 1',69,133,10,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(55,7,NULL,'temperature_k','373.15','Synthesis, paragraph 1',252,258,11,'crystallisation',NULL);
INSERT INTO "evidence" VALUES(56,7,NULL,'time_h','72','Synthesis, paragraph 1',263,269,11,'crystallisation',NULL);
INSERT INTO "evidence" VALUES(57,7,NULL,'step','age','Synthesis, paragraph 1',193,197,11,'step word',NULL);
INSERT INTO "evidence" VALUES(58,7,NULL,'temperature_k','298.15','Synthesis, paragraph 1',201,206,11,'age step',NULL);
INSERT INTO "evidence" VALUES(59,7,NULL,'time_h','12','Synthesis, paragraph 1',211,215,11,'age step',NULL);
INSERT INTO "evidence" VALUES(60,7,NULL,'step','crystallize','Synthesis, paragraph 1',220,232,11,'step word',NULL);
INSERT INTO "evidence" VALUES(61,7,NULL,'temperature_k','373.15','Synthesis, paragraph 1',252,258,11,'crystallize step',NULL);
INSERT INTO "evidence" VALUES(62,7,NULL,'time_h','72','Synthesis, paragraph 1',263,269,11,'crystallize step',NULL);
INSERT INTO "evidence" VALUES(63,7,NULL,'step','wash','Synthesis, paragraph 1',285,291,12,'step word',NULL);
INSERT INTO "evidence" VALUES(64,7,NULL,'step','dry','Synthesis, paragraph 1',307,312,12,'step word',NULL);
INSERT INTO "evidence" VALUES(65,7,NULL,'temperature_k','353.15','Synthesis, paragraph 1',316,321,12,'dry step',NULL);
INSERT INTO "evidence" VALUES(66,8,NULL,'framework','LTN','Synthesis, paragraph 1',4,7,13,'framework code',NULL);
INSERT INTO "evidence" VALUES(67,8,NULL,'element','Al','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(68,8,NULL,'element','Ge','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(69,8,NULL,'element','Na','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(70,8,NULL,'element','Si','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(71,8,NULL,'gel','0.8  SiO2','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(72,8,NULL,'gel','0.2  GeO2','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(73,8,NULL,'gel','0.25  Al2O3','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(74,8,NULL,'gel','0.4  Na2O','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(75,8,NULL,'gel','0.5  TMAOH','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(76,8,NULL,'gel','40  H2O','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(77,8,NULL,'osda','tetramethylammonium hydroxide (TMAOH)','Synthesis, paragraph 1',69,133,13,'gel with amounts',NULL);
INSERT INTO "evidence" VALUES(78,8,NULL,'temperature_k','373.15','Synthesis, paragraph 1',252,258,14,'crystallisation',NULL);
INSERT INTO "evidence" VALUES(79,8,NULL,'time_h','72','Synthesis, paragraph 1',263,269,14,'crystallisation',NULL);
INSERT INTO "evidence" VALUES(80,8,NULL,'step','age','Synthesis, paragraph 1',193,197,14,'step word',NULL);
INSERT INTO "evidence" VALUES(81,8,NULL,'temperature_k','298.15','Synthesis, paragraph 1',201,206,14,'age step',NULL);
INSERT INTO "evidence" VALUES(82,8,NULL,'time_h','12','Synthesis, paragraph 1',211,215,14,'age step',NULL);
INSERT INTO "evidence" VALUES(83,8,NULL,'step','crystallize','Synthesis, paragraph 1',220,232,14,'step word',NULL);
INSERT INTO "evidence" VALUES(84,8,NULL,'temperature_k','373.15','Synthesis, paragraph 1',252,258,14,'crystallize step',NULL);
INSERT INTO "evidence" VALUES(85,8,NULL,'time_h','72','Synthesis, paragraph 1',263,269,14,'crystallize step',NULL);
INSERT INTO "evidence" VALUES(86,8,NULL,'step','wash','Synthesis, paragraph 1',285,291,15,'step word',NULL);
INSERT INTO "evidence" VALUES(87,8,NULL,'step','dry','Synthesis, paragraph 1',307,312,15,'step word',NULL);
INSERT INTO "evidence" VALUES(88,8,NULL,'temperature_k','353.15','Synthesis, paragraph 1',316,321,15,'dry step',NULL);
INSERT INTO "evidence" VALUES(89,9,3,'row','','row 3',0,57,16,'user',NULL);
INSERT INTO "evidence" VALUES(90,10,NULL,'framework','LTN','Synthesis without aluminium, paragraph 1',4,7,27,'framework code',0);
INSERT INTO "evidence" VALUES(91,10,NULL,'element','Ge','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(92,10,NULL,'element','Na','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(93,10,NULL,'element','Si','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(94,10,NULL,'gel','0.5  SiO2','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(95,10,NULL,'gel','0.5  GeO2','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(96,10,NULL,'gel','0.3  Na2O','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(97,10,NULL,'gel','0.5  TMAOH','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(98,10,NULL,'gel','30  H2O','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(99,10,NULL,'osda','tetramethylammonium hydroxide (TMAOH)','Synthesis without aluminium, paragraph 1',74,125,27,'gel with amounts',0);
INSERT INTO "evidence" VALUES(100,10,NULL,'temperature_k','393.15','Synthesis without aluminium, paragraph 1',217,223,28,'crystallisation',173);
INSERT INTO "evidence" VALUES(101,10,NULL,'time_h','48','Synthesis without aluminium, paragraph 1',228,232,28,'crystallisation',173);
INSERT INTO "evidence" VALUES(102,10,NULL,'step','crystallize','Synthesis without aluminium, paragraph 1',185,197,28,'step word',173);
INSERT INTO "evidence" VALUES(103,10,NULL,'temperature_k','393.15','Synthesis without aluminium, paragraph 1',217,223,28,'crystallize step',173);
INSERT INTO "evidence" VALUES(104,10,NULL,'time_h','48','Synthesis without aluminium, paragraph 1',228,232,28,'crystallize step',173);
INSERT INTO "evidence" VALUES(105,11,NULL,'framework','LTN','Synthesis, paragraph 1',4,7,29,'framework code',0);
INSERT INTO "evidence" VALUES(106,11,NULL,'element','Al','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(107,11,NULL,'element','Ge','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(108,11,NULL,'element','Na','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(109,11,NULL,'element','Si','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(110,11,NULL,'gel','0.8  SiO2','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(111,11,NULL,'gel','0.2  GeO2','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(112,11,NULL,'gel','0.25  Al2O3','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(113,11,NULL,'gel','0.4  Na2O','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(114,11,NULL,'gel','0.5  TMAOH','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(115,11,NULL,'gel','40  H2O','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(116,11,NULL,'osda','tetramethylammonium hydroxide (TMAOH)','Synthesis, paragraph 1',69,133,29,'gel with amounts',0);
INSERT INTO "evidence" VALUES(117,11,NULL,'temperature_k','373.15','Synthesis, paragraph 1',252,258,30,'crystallisation',181);
INSERT INTO "evidence" VALUES(118,11,NULL,'time_h','72','Synthesis, paragraph 1',263,269,30,'crystallisation',181);
INSERT INTO "evidence" VALUES(119,11,NULL,'step','age','Synthesis, paragraph 1',193,197,30,'step word',181);
INSERT INTO "evidence" VALUES(120,11,NULL,'temperature_k','298.15','Synthesis, paragraph 1',201,206,30,'age step',181);
INSERT INTO "evidence" VALUES(121,11,NULL,'time_h','12','Synthesis, paragraph 1',211,215,30,'age step',181);
INSERT INTO "evidence" VALUES(122,11,NULL,'step','crystallize','Synthesis, paragraph 1',220,232,30,'step word',181);
INSERT INTO "evidence" VALUES(123,11,NULL,'temperature_k','373.15','Synthesis, paragraph 1',252,258,30,'crystallize step',181);
INSERT INTO "evidence" VALUES(124,11,NULL,'time_h','72','Synthesis, paragraph 1',263,269,30,'crystallize step',181);
INSERT INTO "evidence" VALUES(125,11,NULL,'step','wash','Synthesis, paragraph 1',285,291,31,'step word',271);
INSERT INTO "evidence" VALUES(126,11,NULL,'step','dry','Synthesis, paragraph 1',307,312,31,'step word',271);
INSERT INTO "evidence" VALUES(127,11,NULL,'temperature_k','353.15','Synthesis, paragraph 1',316,321,31,'dry step',271);
CREATE TABLE frameworks (
    code TEXT PRIMARY KEY,
    structure TEXT NOT NULL
);
CREATE TABLE models (
    name TEXT PRIMARY KEY,
    npz BLOB NOT NULL
);
CREATE TABLE papers (
    doi TEXT PRIMARY KEY,
    title TEXT,
    authors TEXT,
    journal TEXT,
    year INTEGER
);
INSERT INTO "papers" VALUES('10.5555/invented.20',NULL,NULL,NULL,NULL);
INSERT INTO "papers" VALUES('10.5555/invented.11','Invented example: zeolite beta, with and without aluminium',NULL,NULL,2024);
INSERT INTO "papers" VALUES('10.5555/invented.12','Invented example: chabazite at 160 °C',NULL,NULL,2025);
INSERT INTO "papers" VALUES('10.5555/invented.1','Invented example: germanium in an LTN-type zeolite',NULL,'Invented Examples',2026);
INSERT INTO "papers" VALUES('10.5555/invented.2','Invented example: cracking hexane over a commercial catalyst',NULL,NULL,NULL);
INSERT INTO "papers" VALUES('10.5555/invented.scr.1','Copper and iron chabazite for NH3-SCR of NOx: an invented example',NULL,NULL,NULL);
INSERT INTO "papers" VALUES('10.5555/invented.scr.2',NULL,NULL,NULL,NULL);
CREATE TABLE quotes (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    text TEXT NOT NULL
);
INSERT INTO "quotes" VALUES(1,2,'framework: *BEA; elements: Si Al Na; osda: tetraethylammonium');
INSERT INTO "quotes" VALUES(2,2,'framework: *BEA; elements: Si F; osda: tetraethylammonium');
INSERT INTO "quotes" VALUES(3,2,'framework: CHA; elements: Si Al K; osda: N,N,N-trimethyl-1-adamantylammonium');
INSERT INTO "quotes" VALUES(4,2,'framework: AFI; elements: Al P; osda: triethylamine');
INSERT INTO "quotes" VALUES(10,6,'The LTN-type zeolite was synthesized from a gel of molar composition 0.8 SiO2 : 0.2 GeO2 : 0.25 Al2O3 : 0.4 Na2O : 0.5 TMAOH : 40 H2O, where TMAOH is tetramethylammonium hydroxide.');
INSERT INTO "quotes" VALUES(11,6,'The gel was aged at 25 °C for 12 h and crystallized in an autoclave at 100 °C for 3 days.');
INSERT INTO "quotes" VALUES(12,6,'The solid was washed with water and dried at 80 °C.');
INSERT INTO "quotes" VALUES(13,6,'The LTN-type zeolite was synthesized from a gel of molar composition 0.8 SiO2 : 0.2 GeO2 : 0.25 Al2O3 : 0.4 Na2O : 0.5 TMAOH : 40 H2O, where TMAOH is tetramethylammonium hydroxide.');
INSERT INTO "quotes" VALUES(14,6,'The gel was aged at 25 °C for 12 h and crystallized in an autoclave at 100 °C for 3 days.');
INSERT INTO "quotes" VALUES(15,6,'The solid was washed with water and dried at 80 °C.');
INSERT INTO "quotes" VALUES(16,7,'framework: *BEA; elements: Si F; osda: tetraethylammonium');
INSERT INTO "quotes" VALUES(26,9,'10.5555/invented.scr.2; Mn/TiO2; 0.8; 450');
INSERT INTO "quotes" VALUES(27,10,'The LTN-type zeolite was also synthesized from a gel of molar composition 0.5 SiO2 : 0.5 GeO2 : 0.3 Na2O : 0.5 TMAOH : 30 H2O, where TMAOH is tetramethylammonium hydroxide.');
INSERT INTO "quotes" VALUES(28,10,'The gel was crystallized in an autoclave at 120 °C for 48 h.');
INSERT INTO "quotes" VALUES(29,11,'The LTN-type zeolite was synthesized from a gel of molar composition 0.8 SiO2 : 0.2 GeO2 : 0.25 Al2O3 : 0.4 Na2O : 0.5 TMAOH : 40 H2O, where TMAOH is tetramethylammonium hydroxide.');
INSERT INTO "quotes" VALUES(30,11,'The gel was aged at 25 °C for 12 h and crystallized in an autoclave at 100 °C for 3 days.');
INSERT INTO "quotes" VALUES(31,11,'The solid was washed with water and dried at 80 °C.');
INSERT INTO "quotes" VALUES(32,13,'Cu-SSZ-13 reached 94% NOx conversion and 99% N2 selectivity at 200 °C.');
INSERT INTO "quotes" VALUES(33,13,'The SCR activity was measured in a fixed-bed reactor, with 500 ppm NO, 500 ppm NH3 and 5% O2 in N2, at a GHSV of 80,000 h−1.');
INSERT INTO "quotes" VALUES(34,13,'Cu-SSZ-13 | 51 | 94');
INSERT INTO "quotes" VALUES(35,13,'200 °C');
INSERT INTO "quotes" VALUES(36,13,'The catalysts were prepared by ion exchange.');
INSERT INTO "quotes" VALUES(37,13,'H-SSZ-13 was exchanged with a solution of Cu(NO3)2 or Fe(NO3)3 at 80 °C for 6 h.');
INSERT INTO "quotes" VALUES(38,13,'The solid was filtered, washed, dried at 100 °C for 12 h and calcined at 550 °C for 5 h.');
INSERT INTO "quotes" VALUES(39,13,'150 °C');
INSERT INTO "quotes" VALUES(40,13,'Fe-SSZ-13 | 8 | 22');
CREATE TABLE recipes (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    doi TEXT REFERENCES papers (doi),
    product TEXT NOT NULL,
    framework TEXT,
    failed INTEGER NOT NULL,
    osda TEXT,
    smiles TEXT,
    gel TEXT,
    temperature_k REAL,
    time_h REAL,
    seeds TEXT,
    steps TEXT,
    doubts TEXT,
    key TEXT NOT NULL,
    paper TEXT NOT NULL,
    status TEXT NOT NULL,
    decision_id INTEGER REFERENCES decisions (id) ON DELETE SET NULL,
    original_id INTEGER REFERENCES recipes (id) ON DELETE SET NULL
);
INSERT INTO "recipes" VALUES(1,2,'10.5555/invented.11','*BEA','BEA',0,'tetraethylammonium',NULL,NULL,413.15,96.0,NULL,NULL,NULL,'r8f1b1cfba1','10.5555/invented.11','ok',NULL,NULL);
INSERT INTO "recipes" VALUES(2,2,'10.5555/invented.11','*BEA','BEA',0,'tetraethylammonium',NULL,NULL,413.15,60.5,NULL,NULL,NULL,'r7026495af9','10.5555/invented.11','rejected',7,NULL);
INSERT INTO "recipes" VALUES(3,2,'10.5555/invented.12','CHA','CHA',0,'N,N,N-trimethyl-1-adamantylammonium',NULL,NULL,433.15,120.0,NULL,NULL,NULL,'r48ee4efd5a','10.5555/invented.12','ok',NULL,NULL);
INSERT INTO "recipes" VALUES(4,2,NULL,'AFI','AFI',0,'triethylamine',NULL,NULL,473.15,24.0,NULL,NULL,NULL,'rdea8dca6c9','no-doi:user','ok',NULL,NULL);
INSERT INTO "recipes" VALUES(7,6,'10.5555/invented.1','LTN','LTN',0,'tetramethylammonium hydroxide (TMAOH)',NULL,'{"SiO2": 0.8, "GeO2": 0.2, "Al2O3": 0.25, "Na2O": 0.4, "TMAOH": 0.5, "H2O": 40.0}',373.15,72.0,NULL,'[["age", 298.15, 12.0], ["crystallize", 373.15, 72.0], ["wash", null, null], ["dry", 353.15, null]]',NULL,'rd7afc46771','10.5555/invented.1','judged',6,NULL);
INSERT INTO "recipes" VALUES(8,6,'10.5555/invented.1','LTN','LTN',0,'tetramethylammonium hydroxide (TMAOH)',NULL,'{"SiO2": 0.8, "GeO2": 0.2, "Al2O3": 0.25, "Na2O": 0.4, "TMAOH": 0.5, "H2O": 40.0}',373.15,72.0,NULL,'[["age", 298.15, 12.0], ["crystallize", 373.15, 72.0], ["wash", null, null], ["dry", 353.15, null]]',NULL,'rd7afc46771','10.5555/invented.1','ok',6,NULL);
INSERT INTO "recipes" VALUES(9,7,'10.5555/invented.11','*BEA','BEA',0,'tetraethylammonium',NULL,NULL,413.15,60.5,NULL,NULL,NULL,'r7026495af9','10.5555/invented.11','judged',7,NULL);
INSERT INTO "recipes" VALUES(10,10,'10.5555/invented.1','LTN','LTN',0,'tetramethylammonium hydroxide (TMAOH)',NULL,'{"SiO2": 0.5, "GeO2": 0.5, "Na2O": 0.3, "TMAOH": 0.5, "H2O": 30.0}',393.15,48.0,NULL,'[["crystallize", 393.15, 48.0]]',NULL,'rbac8175af7','10.5555/invented.1','ok',NULL,10);
INSERT INTO "recipes" VALUES(11,11,'10.5555/invented.1','LTN','LTN',0,'tetramethylammonium hydroxide (TMAOH)',NULL,'{"SiO2": 0.8, "GeO2": 0.2, "Al2O3": 0.25, "Na2O": 0.4, "TMAOH": 0.5, "H2O": 40.0}',373.15,72.0,NULL,'[["age", 298.15, 12.0], ["crystallize", 373.15, 72.0], ["wash", null, null], ["dry", 353.15, null]]',NULL,'rd7afc46771','10.5555/invented.1','replaced',6,11);
CREATE TABLE rejected_papers (
    paper TEXT NOT NULL,
    framework TEXT,
    note TEXT,
    decided_at TEXT NOT NULL
);
INSERT INTO "rejected_papers" VALUES('10.5555/invented.12',NULL,'retracted','2026-01-01T00:00:00+00:00');
CREATE TABLE remembered (
    kind TEXT NOT NULL,
    path TEXT NOT NULL,
    UNIQUE (kind, path)
);
INSERT INTO "remembered" VALUES('folder','/invented/papers');
CREATE TABLE scr_decisions (
    paper TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    key TEXT NOT NULL,
    verdict TEXT NOT NULL,
    changes TEXT NOT NULL,
    note TEXT,
    decided_at TEXT NOT NULL,
    PRIMARY KEY (paper, fingerprint)
);
INSERT INTO "scr_decisions" VALUES('10.5555/invented.scr.1','b9af62f7e1','s7837946f67','rejected','{}','a typo','2027-01-05T20:17:02+00:00');
INSERT INTO "scr_decisions" VALUES('10.5555/invented.scr.1','707e5de51f','s8d99d893d4','corrected','{"conversion": 0.25}',NULL,'2027-01-05T20:17:02+00:00');
CREATE TABLE scr_evidence (
    id INTEGER PRIMARY KEY,
    record_id INTEGER NOT NULL REFERENCES scr_records (id) ON DELETE CASCADE,
    row INTEGER,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    place TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    quote_id INTEGER NOT NULL REFERENCES quotes (id) ON DELETE CASCADE,
    rule TEXT NOT NULL
, quote_start INTEGER);
INSERT INTO "scr_evidence" VALUES(73,5,NULL,'row','','row 2',0,41,26,'table',NULL);
INSERT INTO "scr_evidence" VALUES(74,6,NULL,'conversion','0.94','Abstract, paragraph 1',68,71,32,'value before its measure',50);
INSERT INTO "scr_evidence" VALUES(75,6,NULL,'reaction_k','473.15','Abstract, paragraph 1',113,119,32,'in the sentence of the figure',50);
INSERT INTO "scr_evidence" VALUES(76,6,NULL,'catalyst','Cu-SSZ-13','Abstract, paragraph 1',50,59,32,'in the sentence of the figure',50);
INSERT INTO "scr_evidence" VALUES(77,6,NULL,'ghsv_per_h','80000','Activity test, paragraph 1',113,123,33,'conditions of the test',0);
INSERT INTO "scr_evidence" VALUES(78,6,NULL,'selectivity','0.99','Abstract, paragraph 1',91,94,32,'value before its measure',50);
INSERT INTO "scr_evidence" VALUES(79,6,NULL,'conversion','0.94','Table 1, row 1, column 3',0,2,34,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(80,6,NULL,'reaction_k','473.15','Table 1, head of column 3',0,6,35,'table',0);
INSERT INTO "scr_evidence" VALUES(81,6,NULL,'catalyst','Cu-SSZ-13','Table 1, row 1, column 1',0,9,34,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(82,6,NULL,'method','ion-exchange','Catalyst preparation, paragraph 1',31,43,36,'method name',0);
INSERT INTO "scr_evidence" VALUES(83,6,NULL,'materials','H-SSZ-13','Catalyst preparation, paragraph 1',45,53,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(84,6,NULL,'materials','Cu(NO3)2','Catalyst preparation, paragraph 1',87,95,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(85,6,NULL,'materials','Fe(NO3)3','Catalyst preparation, paragraph 1',99,107,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(86,6,NULL,'steps','exchange','Catalyst preparation, paragraph 1',58,67,37,'step word',45);
INSERT INTO "scr_evidence" VALUES(87,6,NULL,'steps','filter','Catalyst preparation, paragraph 1',140,148,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(88,6,NULL,'steps','wash','Catalyst preparation, paragraph 1',150,156,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(89,6,NULL,'steps','dry','Catalyst preparation, paragraph 1',158,163,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(90,6,NULL,'drying_k','373.15','Catalyst preparation, paragraph 1',167,173,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(91,6,NULL,'drying_h','12','Catalyst preparation, paragraph 1',178,182,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(92,6,NULL,'steps','calcine','Catalyst preparation, paragraph 1',187,195,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(93,6,NULL,'calcination_k','823.15','Catalyst preparation, paragraph 1',199,205,38,'calcine step',126);
INSERT INTO "scr_evidence" VALUES(94,6,NULL,'calcination_h','5','Catalyst preparation, paragraph 1',210,213,38,'calcine step',126);
INSERT INTO "scr_evidence" VALUES(95,7,NULL,'conversion','0.51','Table 1, row 1, column 2',0,2,34,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(96,7,NULL,'reaction_k','423.15','Table 1, head of column 2',0,6,39,'table',0);
INSERT INTO "scr_evidence" VALUES(97,7,NULL,'catalyst','Cu-SSZ-13','Table 1, row 1, column 1',0,9,34,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(98,7,NULL,'ghsv_per_h','80000','Activity test, paragraph 1',113,123,33,'conditions of the test',0);
INSERT INTO "scr_evidence" VALUES(99,7,NULL,'method','ion-exchange','Catalyst preparation, paragraph 1',31,43,36,'method name',0);
INSERT INTO "scr_evidence" VALUES(100,7,NULL,'materials','H-SSZ-13','Catalyst preparation, paragraph 1',45,53,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(101,7,NULL,'materials','Cu(NO3)2','Catalyst preparation, paragraph 1',87,95,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(102,7,NULL,'materials','Fe(NO3)3','Catalyst preparation, paragraph 1',99,107,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(103,7,NULL,'steps','exchange','Catalyst preparation, paragraph 1',58,67,37,'step word',45);
INSERT INTO "scr_evidence" VALUES(104,7,NULL,'steps','filter','Catalyst preparation, paragraph 1',140,148,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(105,7,NULL,'steps','wash','Catalyst preparation, paragraph 1',150,156,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(106,7,NULL,'steps','dry','Catalyst preparation, paragraph 1',158,163,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(107,7,NULL,'drying_k','373.15','Catalyst preparation, paragraph 1',167,173,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(108,7,NULL,'drying_h','12','Catalyst preparation, paragraph 1',178,182,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(109,7,NULL,'steps','calcine','Catalyst preparation, paragraph 1',187,195,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(110,7,NULL,'calcination_k','823.15','Catalyst preparation, paragraph 1',199,205,38,'calcine step',126);
INSERT INTO "scr_evidence" VALUES(111,7,NULL,'calcination_h','5','Catalyst preparation, paragraph 1',210,213,38,'calcine step',126);
INSERT INTO "scr_evidence" VALUES(112,8,NULL,'conversion','0.08','Table 1, row 2, column 2',0,1,40,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(113,8,NULL,'reaction_k','423.15','Table 1, head of column 2',0,6,39,'table',0);
INSERT INTO "scr_evidence" VALUES(114,8,NULL,'catalyst','Fe-SSZ-13','Table 1, row 2, column 1',0,9,40,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(115,8,NULL,'ghsv_per_h','80000','Activity test, paragraph 1',113,123,33,'conditions of the test',0);
INSERT INTO "scr_evidence" VALUES(116,8,NULL,'method','ion-exchange','Catalyst preparation, paragraph 1',31,43,36,'method name',0);
INSERT INTO "scr_evidence" VALUES(117,8,NULL,'materials','H-SSZ-13','Catalyst preparation, paragraph 1',45,53,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(118,8,NULL,'materials','Cu(NO3)2','Catalyst preparation, paragraph 1',87,95,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(119,8,NULL,'materials','Fe(NO3)3','Catalyst preparation, paragraph 1',99,107,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(120,8,NULL,'steps','exchange','Catalyst preparation, paragraph 1',58,67,37,'step word',45);
INSERT INTO "scr_evidence" VALUES(121,8,NULL,'steps','filter','Catalyst preparation, paragraph 1',140,148,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(122,8,NULL,'steps','wash','Catalyst preparation, paragraph 1',150,156,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(123,8,NULL,'steps','dry','Catalyst preparation, paragraph 1',158,163,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(124,8,NULL,'drying_k','373.15','Catalyst preparation, paragraph 1',167,173,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(125,8,NULL,'drying_h','12','Catalyst preparation, paragraph 1',178,182,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(126,8,NULL,'steps','calcine','Catalyst preparation, paragraph 1',187,195,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(127,8,NULL,'calcination_k','823.15','Catalyst preparation, paragraph 1',199,205,38,'calcine step',126);
INSERT INTO "scr_evidence" VALUES(128,8,NULL,'calcination_h','5','Catalyst preparation, paragraph 1',210,213,38,'calcine step',126);
INSERT INTO "scr_evidence" VALUES(129,9,NULL,'conversion','0.22','Table 1, row 2, column 3',0,2,40,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(130,9,NULL,'reaction_k','473.15','Table 1, head of column 3',0,6,35,'table',0);
INSERT INTO "scr_evidence" VALUES(131,9,NULL,'catalyst','Fe-SSZ-13','Table 1, row 2, column 1',0,9,40,'table cell',NULL);
INSERT INTO "scr_evidence" VALUES(132,9,NULL,'ghsv_per_h','80000','Activity test, paragraph 1',113,123,33,'conditions of the test',0);
INSERT INTO "scr_evidence" VALUES(133,9,NULL,'method','ion-exchange','Catalyst preparation, paragraph 1',31,43,36,'method name',0);
INSERT INTO "scr_evidence" VALUES(134,9,NULL,'materials','H-SSZ-13','Catalyst preparation, paragraph 1',45,53,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(135,9,NULL,'materials','Cu(NO3)2','Catalyst preparation, paragraph 1',87,95,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(136,9,NULL,'materials','Fe(NO3)3','Catalyst preparation, paragraph 1',99,107,37,'raw material',45);
INSERT INTO "scr_evidence" VALUES(137,9,NULL,'steps','exchange','Catalyst preparation, paragraph 1',58,67,37,'step word',45);
INSERT INTO "scr_evidence" VALUES(138,9,NULL,'steps','filter','Catalyst preparation, paragraph 1',140,148,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(139,9,NULL,'steps','wash','Catalyst preparation, paragraph 1',150,156,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(140,9,NULL,'steps','dry','Catalyst preparation, paragraph 1',158,163,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(141,9,NULL,'drying_k','373.15','Catalyst preparation, paragraph 1',167,173,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(142,9,NULL,'drying_h','12','Catalyst preparation, paragraph 1',178,182,38,'dry step',126);
INSERT INTO "scr_evidence" VALUES(143,9,NULL,'steps','calcine','Catalyst preparation, paragraph 1',187,195,38,'step word',126);
INSERT INTO "scr_evidence" VALUES(144,9,NULL,'calcination_k','823.15','Catalyst preparation, paragraph 1',199,205,38,'calcine step',126);
INSERT INTO "scr_evidence" VALUES(145,9,NULL,'calcination_h','5','Catalyst preparation, paragraph 1',210,213,38,'calcine step',126);
CREATE TABLE scr_records (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    paper TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    facts TEXT NOT NULL,
    doubts TEXT NOT NULL
);
INSERT INTO "scr_records" VALUES(5,9,'s49acb9cd55','10.5555/invented.scr.2','abf2f2aa6c','{"catalyst": "Mn/TiO2", "metals": ["Mn"], "loadings": {}, "support": "TiO2", "framework": null, "conversion": 0.8, "conversion_bound": null, "selectivity": null, "selectivity_bound": null, "reaction_k": 450.0, "reaction_min_k": 450.0, "reaction_max_k": 450.0, "ghsv_per_h": null, "whsv_ml_per_g_h": null, "flow_ml_per_min": null, "exposures": [], "method": null, "other_methods": [], "materials": [], "steps": [], "drying_k": null, "drying_h": null, "ageing_k": null, "ageing_h": null, "calcination_k": null, "calcination_h": null}','[]');
INSERT INTO "scr_records" VALUES(6,13,'sf06131376f','10.5555/invented.scr.1','d0cf83bc86','{"catalyst": "Cu-SSZ-13", "metals": ["Cu"], "loadings": {}, "support": "SSZ-13", "framework": "CHA", "conversion": 0.94, "conversion_bound": null, "selectivity": 0.99, "selectivity_bound": null, "reaction_k": 473.15, "reaction_min_k": 473.15, "reaction_max_k": 473.15, "ghsv_per_h": 80000.0, "whsv_ml_per_g_h": null, "flow_ml_per_min": null, "exposures": [], "method": "ion-exchange", "other_methods": [], "materials": ["H-SSZ-13", "Cu(NO3)2", "Fe(NO3)3"], "steps": ["dry", "calcine", "exchange", "filter", "wash"], "drying_k": 373.15, "drying_h": 12.0, "ageing_k": null, "ageing_h": null, "calcination_k": 823.15, "calcination_h": 5.0}','[]');
INSERT INTO "scr_records" VALUES(7,13,'sc863605922','10.5555/invented.scr.1','7aa0f8f502','{"catalyst": "Cu-SSZ-13", "metals": ["Cu"], "loadings": {}, "support": "SSZ-13", "framework": "CHA", "conversion": 0.51, "conversion_bound": null, "selectivity": null, "selectivity_bound": null, "reaction_k": 423.15, "reaction_min_k": 423.15, "reaction_max_k": 423.15, "ghsv_per_h": 80000.0, "whsv_ml_per_g_h": null, "flow_ml_per_min": null, "exposures": [], "method": "ion-exchange", "other_methods": [], "materials": ["H-SSZ-13", "Cu(NO3)2", "Fe(NO3)3"], "steps": ["dry", "calcine", "exchange", "filter", "wash"], "drying_k": 373.15, "drying_h": 12.0, "ageing_k": null, "ageing_h": null, "calcination_k": 823.15, "calcination_h": 5.0}','[]');
INSERT INTO "scr_records" VALUES(8,13,'s7837946f67','10.5555/invented.scr.1','b9af62f7e1','{"catalyst": "Fe-SSZ-13", "metals": ["Fe"], "loadings": {}, "support": "SSZ-13", "framework": "CHA", "conversion": 0.08, "conversion_bound": null, "selectivity": null, "selectivity_bound": null, "reaction_k": 423.15, "reaction_min_k": 423.15, "reaction_max_k": 423.15, "ghsv_per_h": 80000.0, "whsv_ml_per_g_h": null, "flow_ml_per_min": null, "exposures": [], "method": "ion-exchange", "other_methods": [], "materials": ["H-SSZ-13", "Cu(NO3)2", "Fe(NO3)3"], "steps": ["dry", "calcine", "exchange", "filter", "wash"], "drying_k": 373.15, "drying_h": 12.0, "ageing_k": null, "ageing_h": null, "calcination_k": 823.15, "calcination_h": 5.0}','[]');
INSERT INTO "scr_records" VALUES(9,13,'s8d99d893d4','10.5555/invented.scr.1','707e5de51f','{"catalyst": "Fe-SSZ-13", "metals": ["Fe"], "loadings": {}, "support": "SSZ-13", "framework": "CHA", "conversion": 0.22, "conversion_bound": null, "selectivity": null, "selectivity_bound": null, "reaction_k": 473.15, "reaction_min_k": 473.15, "reaction_max_k": 473.15, "ghsv_per_h": 80000.0, "whsv_ml_per_g_h": null, "flow_ml_per_min": null, "exposures": [], "method": "ion-exchange", "other_methods": [], "materials": ["H-SSZ-13", "Cu(NO3)2", "Fe(NO3)3"], "steps": ["dry", "calcine", "exchange", "filter", "wash"], "drying_k": 373.15, "drying_h": 12.0, "ageing_k": null, "ageing_h": null, "calcination_k": 823.15, "calcination_h": 5.0}','[]');
CREATE TABLE snapshot_tallies (
    tally TEXT NOT NULL,
    since INTEGER NOT NULL REFERENCES snapshots (id),
    until INTEGER REFERENCES snapshots (id)
);
INSERT INTO "snapshot_tallies" VALUES('["LTN", "10.5555/invented.20", "jensen", 2, 1, {"Al": 2, "Na": 2, "Si": 2}, "10.5555/invented.20"]',1,NULL);
INSERT INTO "snapshot_tallies" VALUES('["AFI", null, "user", 1, 0, {"Al": 1, "P": 1}, "no-doi:user"]',2,NULL);
INSERT INTO "snapshot_tallies" VALUES('["BEA", "10.5555/invented.11", "user", 1, 0, {"Al": 1, "Na": 1, "Si": 1}, "10.5555/invented.11"]',2,NULL);
INSERT INTO "snapshot_tallies" VALUES('["LTN", "10.5555/invented.1", "reviewed", 2, 0, {"Al": 1, "Ge": 2, "K": 1, "Na": 1, "Si": 2}, "10.5555/invented.1"]',2,NULL);
CREATE TABLE snapshots (
    id INTEGER PRIMARY KEY,
    taken_at TEXT NOT NULL
);
INSERT INTO "snapshots" VALUES(1,'2026-01-01T00:00:00+00:00');
INSERT INTO "snapshots" VALUES(2,'2026-01-01T00:00:00+00:00');
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT,
    sha256 TEXT
);
INSERT INTO "sources" VALUES(1,'jensen','synthesis-complete.xlsx',NULL,NULL);
INSERT INTO "sources" VALUES(2,'user','recipes.csv','/invented/recipes.csv','53dc60f22168bdcbfa17e93afbe9db82ba3559d800ada4207e52f3e22b3c88f6');
INSERT INTO "sources" VALUES(6,'reviewed','germanium.xml',NULL,NULL);
INSERT INTO "sources" VALUES(7,'reviewed','recipes.csv',NULL,NULL);
INSERT INTO "sources" VALUES(9,'scr-user','t.csv','/papers/t.csv',NULL);
INSERT INTO "sources" VALUES(10,'mined','germanium-supplement.md','/invented/papers/germanium-supplement.md','0f7d51151b3ffaef8c37ab10dd3efb94bcd0c4089faab91ef3c502aa9656dc1f');
INSERT INTO "sources" VALUES(11,'mined','germanium.xml','/invented/papers/germanium.xml','87be949b3b3075967ad21a6388529ea17194cb115c0dd5ff6b64103de17a1bda');
INSERT INTO "sources" VALUES(12,'mined','purchased.txt','/invented/papers/purchased.txt','09c77c4969a958515eea4fea52a094b29e3fe3febcf64b5feb8ec5b374d433f2');
INSERT INTO "sources" VALUES(13,'mined','copper-chabazite.md','/invented/copper-chabazite.md','32b6fc13ab7fdce34148bffb03ccf5740126b7a2bee8908818a1f09311362564');
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    doi TEXT REFERENCES papers (doi),
    framework TEXT NOT NULL,
    recipes INTEGER NOT NULL,
    blank INTEGER NOT NULL,
    elements TEXT NOT NULL,
    rows TEXT NOT NULL
);
INSERT INTO "tallies" VALUES(1,1,'10.5555/invented.20','LTN',2,1,'{"Al": 2, "Na": 2, "Si": 2}','2-4');
CREATE INDEX sources_by_path ON sources (path);
CREATE INDEX sources_by_content ON sources (sha256);
CREATE INDEX articles_by_paper ON articles (paper);
CREATE INDEX articles_by_title ON articles (title_key, paper);
CREATE INDEX decisions_by_paper ON decisions (paper);
CREATE INDEX rejections_by_paper ON rejected_papers (paper);
CREATE INDEX recipes_by_original ON recipes (original_id, paper);
CREATE INDEX recipes_by_paper ON recipes (paper, status);
CREATE INDEX recipes_by_decision ON recipes (decision_id);
CREATE INDEX recipes_by_source ON recipes (source_id, doi);
CREATE INDEX recipes_by_framework ON recipes (framework);
CREATE INDEX quotes_by_source ON quotes (source_id);
CREATE INDEX evidence_by_quote ON evidence (quote_id);
CREATE INDEX evidence_by_recipe ON evidence (recipe_id);
CREATE INDEX scr_records_by_source ON scr_records (source_id);
CREATE INDEX scr_records_by_paper ON scr_records (paper, fingerprint);
CREATE INDEX scr_evidence_by_quote ON scr_evidence (quote_id);
CREATE INDEX scr_evidence_by_record ON scr_evidence (record_id);
COMMIT;
