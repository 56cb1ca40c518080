# The open corpora that stand in for ACE 2004. corefkit downloads them and redistributes none.
# Each origin is a GitHub repository. A file is fetched from
#     https://raw.githubusercontent.com/<owner>/<repo>/<commit>/<path>
# or from $COREFKIT_MIRROR/<owner>/<repo>/<path>, and is used only if it has the SHA-256 given here.

gum:
  language: en
  texts: many genres
  description: >-
    GUM is English in many genres, written and spoken, with a parser's trees over gold tags;
    unlike ACE news it marks every referring phrase, events and abstract things included.
  licence: >-
    Annotations CC BY 4.0; the texts keep their own licences, some non-commercial or share-alike. Its LICENSE.txt lists
    them, but gives none for the conversations, speeches, textbooks and vlogs
  notice: >-
    Some of its texts are non-commercial or come with no licence, so check a document's source (meta::sourceURL)
    before you pass it on.
  credit: Zeldes (2017), the Georgetown University Multilayer corpus, and the annotators named in its LICENSE.txt
  split: >-
    The official test set is the blind test. The official train and dev sets are pooled, and in each genre
    the last quarter by date of creation, then name, is the devtest; the dates of conversations are placeholders.
  origins:
    amir-zeldes/gum:
      commit: 72ce5ac14978a324c2fd18d49484e65292cbe316
      files:
        LICENSE.txt: 4c14265237b977ecda6abebc8e0a8df0f430ab3955554f805325ebfbf9b49580
        const/GUM_academic_art.ptb: 0779fb0fedc536b9119ce6148d4cdac3990b485430aee47eb5f675daf32a0262
        const/GUM_academic_census.ptb: f6a1d13e18bdc21686729f84ab99bd178eeb270e78671d38dcb1ff622149deb1
        const/GUM_academic_discrimination.ptb: 4ae6ee51339637e6ee0b28cc93b832738c424ea4a0626aeb0b75c3c9e67a2aa9
        const/GUM_academic_economics.ptb: 2bdefa993e2afd5f5c279664e55a102a6aa5cb8d613d39a9e4218571ad64d8d4
        const/GUM_academic_eegimaa.ptb: 2b346d0c412159e1ed8b0f37896dc04682db9e26401a662751f899b70f739e5b
        const/GUM_academic_enjambment.ptb: 2eb60c5b92f88fabef99545fee382dbd04868e07c47eb00a6156f7322cdcf9a1
        const/GUM_academic_epistemic.ptb: ca31aefe8ac79ce594656a5a5f6a35eb937a328a43fddb4f51d3f6c546899c5b
        const/GUM_academic_exposure.ptb: 54c65050de02241a682782c9895bced3b8e4bb6b63f06d9e9fd60f88a0996527
        const/GUM_academic_games.ptb: 4341d17371fe7e8aaa6904d4285f437d34bd5db7731960f8a06bb7a7f09eca94
        const/GUM_academic_huh.ptb: 1338c579ad981e9e00d31ec72afecf93a1f3fd52c641dbe872b861d6b7d8cbf1
        const/GUM_academic_implicature.ptb: 8cc3461ef3917b9fa4525cb00c38d90be70f2e076b478d94e943936dee9f25e8
        const/GUM_academic_librarians.ptb: c92a4d8cc82c71c4e0b1d6a3a052baab82280a84e82c05177ef3daceecf310a5
        const/GUM_academic_lighting.ptb: f1195e37e6ae7bab71d19d35a3f1c95931f00dab9bc6acb4892b76530990014e
        const/GUM_academic_mutation.ptb: 7cc2393db8cd4320a4fffb92fcbc256cfe32c56c7d7989e2e6588fa69941e1a6
        const/GUM_academic_replication.ptb: 6dfa0537c649f3224bf5cbdfeb55c12a7320721599ed88c95d49b17618722092
        const/GUM_academic_salinity.ptb: 7e1ac32cd51024e1e1e2541dde5b5c7dc8399b6906601e7282677353482f4414
        const/GUM_academic_theropod.ptb: cf6464a633880be8866d610401a0b76b0a20b43bd128b1ea38aeb9407dfb1c84
        const/GUM_academic_thrones.ptb: ee5e11113c6e119b95e9bae388c02cf3b3b14466eaa112d284b77dc31aa6b59d
        const/GUM_bio_bernoulli.ptb: 601827916cbc27a7b9d557cc4ba6ce4bcc0d400187616cfa422e4dd103dd18db
        const/GUM_bio_byron.ptb: 495f96507ec8d866f4adeef8841808f26d0ef4e914729441371e1008fa4a934e
        const/GUM_bio_chao.ptb: 9447dacb18958c6b5bee4c7499501465faeea070a8ba21ee9d0c82c41cfc57bb
        const/GUM_bio_dvorak.ptb: 807388f71fa64720018c06c7777891f2195f1a8e9b9d7bba002f2c8327f749de
        const/GUM_bio_emperor.ptb: a7b261bcc74ec6e0e3ebee1e4bd19efcd46e2b65f8878552f827f10062574f0f
        const/GUM_bio_enfant.ptb: 8ace11e579d8b61dbf2612434cce43fa72674ecc01124d848ea46fe49cef19d5
        const/GUM_bio_fillmore.ptb: 485bbd4e38ec61052240275479df044deb9ece4f3b3ae5f5a39c16feb6a98d69
        const/GUM_bio_galois.ptb: 1e14497ace077ea21e9ab4ada3cb17e068b884975a3a7d7665428adf5295ca8a
        const/GUM_bio_goode.ptb: ef222194d8a8f3d359cb54e5977898661987ddde7a1a011967029938cb6771a1
        const/GUM_bio_gordon.ptb: c3243ffe00e25df60d1b0af9dff3684178d03bba18272d90ebdd306f1b9ab9e5
        const/GUM_bio_hadid.ptb: c02887fd22a9039289cf763f6685d8f7ac99f2b1745164f51dc4e8f0d88d04a1
        const/GUM_bio_higuchi.ptb: fad299221e40e69c6cb492a4274ab0142b9c934a8715a099e67c6cc1ac7b5a9a
        const/GUM_bio_holt.ptb: 0ec3f1189b16b6af53777d587d507d25b7df218ea9ad4497066b62c3cdffe800
        const/GUM_bio_jerome.ptb: e23a40d9b760da9c4020aba65d4ff6ee4a66549c236806fe2e7fef71ea457092
        const/GUM_bio_jespersen.ptb: 759bdc1bfdd770a865d44c81b7f91167da67dcb2d80fe19c5080acea6355d3eb
        const/GUM_bio_marbles.ptb: 805135ada23048ba5ed596361c9b83ce688cfb98245fb6f0ee992a3ca694c802
        const/GUM_bio_moreau.ptb: 9db46738d5f3578008e8772d9740cbffe80960de73669ec86a3131bffb6b91f0
        const/GUM_bio_nida.ptb: 8cdb47e4a1f4ae35ece2c9161437bc382fd1dd66c215dcbcdae8aadfe823754b
        const/GUM_bio_padalecki.ptb: 099bdecb4048aab25621046ad0c6cebe283abd3617eff6eece1c03ba201d997b
        const/GUM_bio_theodorus.ptb: 40563cdba17651d9a3d16af019054c5d50fb0f07c1e3e957d1765c7006f4c6c3
        const/GUM_conversation_artist.ptb: b5613e8ac48e3716c001a302f243e9f450d2bf901238ef68aa51e3d1cd565849
        const/GUM_conversation_atoms.ptb: 571631fc1d5e0c6ee7c019c0249345f836a0d890a21a272c9600caaf06df91ef
        const/GUM_conversation_blacksmithing.ptb: db2d80b44fc13675f6e264b47f75db520925b6618f5e3f582dc3f4346124023f
        const/GUM_conversation_christmas.ptb: 1ac19755fbae1acefedfba83be1272c3851a5a3d3827a2fd55e126b1296aba10
        const/GUM_conversation_erasmus.ptb: 632c91c37a67a68e3cd58556362e64bb69c480b88e361e2c358d317a214f63dc
        const/GUM_conversation_family.ptb: 89201d28dfa62b82a86032d2218fdab95ee888921645223434a490f29c365888
        const/GUM_conversation_gossip.ptb: 5f1031bc001d3cb29c9d508f2b09ff26243befde4b1446eb84defdc146de5f88
        const/GUM_conversation_grounded.ptb: f0753f52a0b31e24c77f2e145e3e2b86fcc773c3186b48111ba5e8e43c58484f
        const/GUM_conversation_lambada.ptb: 57d25277482d6e600bb9d43e64126aecfe27c98d8c3b0eaea066f97155c97ff5
        const/GUM_conversation_retirement.ptb: 24cca651d8da21e516280d961561cb94c71e1fc81a1467154871d7c2ea0eccdc
        const/GUM_conversation_risk.ptb: 6d234f1155d1bf1c66cb99cdd6b776cea71a007bb9366041d3fa6ba3a8c3ce03
        const/GUM_conversation_scientist.ptb: b147234dc535f13b329fc7b944f4c6053c82ed353b3c496718eae3d684e730b1
        const/GUM_conversation_toys.ptb: 3e0f9afbe185f0a452eff01623620a91ba9921c7ea835a7d95562b18ddf23558
        const/GUM_conversation_vet.ptb: dc2f8e95af7e08d8ba9b799c95144287da72ef0434ea6f8b2d21b1e111bfc585
        const/GUM_conversation_zero.ptb: 2a6fc79c33e28d17acc83b59644908bdcd60af745cab4bada37fd473fb9a9771
        const/GUM_court_carpet.ptb: 9021c27e0c193905251d0eda24d35d6789a608e4b1e837cc36b1b77760081c3d
        const/GUM_court_equality.ptb: 2a35fea7f884a398e5f697ee9f3624958b80768e0bd404de84632a5fe4147276
        const/GUM_court_fire.ptb: 8903c718326aa447a781bf6e78386fc1e05cb5c0e793a319b6c43adf484f1259
        const/GUM_court_insanity.ptb: bb6723a9db44c6c90c621c2a1f3e8f80d7375644777ea113626e392a5e4e5af4
        const/GUM_court_loan.ptb: 98190b3647a3d4b3494fa8e26651885e14055dd6e2070af82ceb91c0b90619ea
        const/GUM_court_mitigation.ptb: 520b42da6eab41929e9c97e430429fa07e28c6e9d0108442f092ed391c01492d
        const/GUM_court_negligence.ptb: 630aacc67b50ddb556b8df361f40b2a8c18d9bdbf9cf65c3842fb8392ee1026b
        const/GUM_court_prince.ptb: 0c0a908a69d7a7e4f1434e23613ef07dd88d8878e9b0fdd36ab943b2d6c771d3
        const/GUM_court_property.ptb: 84bb80f0fecc34e133f11982e039a647b180d4290f71a34827aa710eaa4dbc2d
        const/GUM_essay_distraction.ptb: 98960511e474fc76aa3a482a6bfa24d8f216e567a5b170b914f4e86e68e64055
        const/GUM_essay_dividends.ptb: 3f7b6be061a03953795b884dab9f35f3e38216783b6d1440ed8ba6dd4f0c430d
        const/GUM_essay_evolved.ptb: 2d49ec628f775ae784f42f9ff8acaa54ab6c5e86fef0188dfa1deacbd9f5c6d6
        const/GUM_essay_fear.ptb: 1d6eae08261a15570c1c9becd9ef785732a7ec1c267a5bf1c27257cfc56911c0
        const/GUM_essay_food.ptb: eb37bc46fac5e338ed93f06c74ea2c687cb0809c360156ac132c3a8480dc0103
        const/GUM_essay_ghost.ptb: 71f3aade5453139f2d7ccbd5d014ce85b127304b2f71fe82244340a731926cf6
        const/GUM_essay_sexlife.ptb: 2691ca1495bb50c28ece27cd97d152217d86baba8bed959d58234d28ec08d1a1
        const/GUM_essay_system.ptb: 8a0a4679938b09961c306dd59cfb884dd943c0ee33b81f8c807a2083d63272f5
        const/GUM_essay_tools.ptb: 6e83ad5a0b50ed9e21f448972ef4b9bfc3339df8b1caadb8fd4ea103c01ce102
        const/GUM_fiction_beast.ptb: 517eada4704e1e4f541063a39207b04c5721aa8384b9ffb669370a255e270ad2
        const/GUM_fiction_claus.ptb: a1af5d76cb76af2a71f9abc11c3ce9a7a5932a90146e18d145e06c147c5e32e0
        const/GUM_fiction_error.ptb: 3fb1be13afe254acfd73db499ece8666e315dae964f041d908698c15da52ef98
        const/GUM_fiction_falling.ptb: fee8bce25ca715a23a6d928db277a72058a8e99bc8611c9076e868b5fb54e100
        const/GUM_fiction_frankenstein.ptb: 36263ffdc1b0d7ef07465f2dfaafd149f4e778339011527b2871dec2725d1d90
        const/GUM_fiction_garden.ptb: c72d76f77f6f5a634f98d046d337b77a8ba00d56891cf0131f87992a8771e3dc
        const/GUM_fiction_giants.ptb: 4185bf8aa7eb1c7a9b2b0b3c6cb5e7a9d7d84ec919f1863e47d09040074f618c
        const/GUM_fiction_honour.ptb: 9e1c1cef28dbec6ff78611362ef12d39b47ebdfb01f3a4ccfa18dc9e724f1bbb
        const/GUM_fiction_lunre.ptb: 183700add8f3b5ce87835ea534e990417fd8b2a396a571f390c0f25ffd805096
        const/GUM_fiction_moon.ptb: d9cf354889818af1edc4b25401f569cfea2d9a37871b68786449614adc1736d3
        const/GUM_fiction_oversite.ptb: 1ce757c73f32c7893ede34817ef1af67c6d1d4baa89a28a11dcfb3a1536c850a
        const/GUM_fiction_pag.ptb: 878a4bdf514cf19dc4cca26241f90ce27a957c626df78beaa96cebc60d2e8fdd
        const/GUM_fiction_pixies.ptb: 2cad1a85e636aa63130ae11550cd8b21e2a86213fa4b25331c94aaac2042b814
        const/GUM_fiction_rose.ptb: 3256c9eeef15f279230857e17c008fb7e3b8fe6724f5c2f876d91aa610daf465
        const/GUM_fiction_sneeze.ptb: 7643f29c17780ccee0963d979f6131e4618bff5836c5bda4040b036687436b12
        const/GUM_fiction_teeth.ptb: 1093ad90702589c877eec65329e7ff13aa98daa2841329ec10211abfa2eb3436
        const/GUM_fiction_time.ptb: 8e17b89a575deb8c530925efe510bb73d29de093c3b4629fcb04b59a3c9295e3
        const/GUM_fiction_veronique.ptb: f95a02da7d5aa06207602e50d0c07502d9d89b4a8215d2728449ecb355a384c4
        const/GUM_fiction_wedding.ptb: 014e6eb982508034e78bcd2ab4e53e6bfbbc7bbb8b77c2f791a5a7a2fc07e970
        const/GUM_interview_ants.ptb: bd3ad007ff7b2211e87cb80064f5ec5986525c0b3a34a2f7d9c2ed422830ac39
        const/GUM_interview_brotherhood.ptb: b8ae13e84291ccdb298ddc9aa34bb74af52987ece09fc9ae7810a6b082a2d7e0
        const/GUM_interview_chomsky.ptb: 65513a79092b2a5c589952a76fd8b8723741a43869f5d6a171682fb0da03df14
        const/GUM_interview_cocktail.ptb: 08164ea40aa15286914be61d8bd573dbe6fb0dcef294315cb4e6ebc9350ef015
        const/GUM_interview_cyclone.ptb: f5f0b70b0d47d6b0b62b892223f684047d01e8d4b7f4d014466fca747a906faa
        const/GUM_interview_daly.ptb: 6aa70fe22c1ec0e1851732579ca0fe40a79d3733f7ac288a2df308825679fc76
        const/GUM_interview_dungeon.ptb: c9d154982bf61fe399130c094cb01c89d8def4ee9ffed8f4e2297808feda06fb
        const/GUM_interview_gaming.ptb: 46f06969f1e0092402126d7118371b6fda93b4683d5fc49958c316fb5c3a39d2
        const/GUM_interview_herrick.ptb: 1a2d5e53bf42de650c6141110cf6742815088f67da648f5727de6142b15ca3ec
        const/GUM_interview_hill.ptb: 0fcb13f8f7d4881b1a8dabf733cec3fbe97ddef556cff72a95851e54d868802e
        const/GUM_interview_libertarian.ptb: 0b8055449c5c88421267ef3b01a6b57ae12579245456d06a46fd438f72bdd7d0
        const/GUM_interview_licen.ptb: 90e787899f9a8a94417dbd357be2d36bf89cdf138f3f85825a2fbc90eef3ec4f
        const/GUM_interview_mcguire.ptb: 850356076533b9f41948b70441d3720b769e6563dad69f19fbb75c1a2050d6b3
        const/GUM_interview_mckenzie.ptb: 1c69e15ca91359944fbb81768f7eda5596b1990ea5240bbf6d91da75f28470ba
        const/GUM_interview_messina.ptb: 1ca7da77c051dc7f85e2cf04f39a632771b79d15661d834f5c7070a4612efcb0
        const/GUM_interview_onion.ptb: 0223098e0f692ef94a87dd2ad0a52117b38cbe7c5f1e273c351bc12aac7be46e
        const/GUM_interview_peres.ptb: 42c6531e0cd7d3a9587a3268667d7290c74717bfac73679f83fd7aa3b779cd5b
        const/GUM_interview_shalev.ptb: 8f6a7e5bca58ef642fc67c30aab475368194d24575e0eb1cc205d68fb8dfcd3f
        const/GUM_interview_stardust.ptb: 66abaf13ecc9923be84211788dcf62597df2bb8ea72de45bb3b3acc18f801041
        const/GUM_letter_arendt.ptb: 8dbe2b097a5d0eabb94c9012f924ac711bb1aaa6b8b6538dd27a0e474a2b22d3
        const/GUM_letter_attorney.ptb: 040f549e1ed329188930357db4468efc56420fe19dd0aa557720a6274ec019ad
        const/GUM_letter_conference.ptb: 281edb0969fadf78f266cb993f3e072cc21ff2a3f10c56d122340ca5b46990d8
        const/GUM_letter_flood.ptb: 53f4bf2ea1ede1536e4ca78c2ced60d661b00904c1b312fe0e9303c37e01429a
        const/GUM_letter_gorbachev.ptb: d2532782dcc9a30f03942b212691846edc267901326de548e64e2b0939bc099e
        const/GUM_letter_mandela.ptb: 50a58cc71a2294297953f19fee0b14921fbcd2c4c15ecac93a15970ff9da07d6
        const/GUM_letter_marcie.ptb: 4f305a0c6c9664f4e5864f6c0a1776e5c1ac77270b047314c91c6fd2b59603f6
        const/GUM_letter_marcie2.ptb: 4873e2c7b8af5f8a04c09d8e2881c0a097561b0731059aab872c9261a72fac0b
        const/GUM_letter_marcie3.ptb: 3e1e6c7f65712ef7df91b830cc7aacdb3890e7478b9fbd2a8b136a1aebef1ca5
        const/GUM_letter_roomers.ptb: b9a5f838f785d5ed1692c58e2953f4feb254c7e4859d8fd052c88c4ef6254e9e
        const/GUM_letter_wiki.ptb: 9e6336c4cc54b39bf196cc4be8d2fe073f7b64282e5f438043849a536f359586
        const/GUM_letter_zora.ptb: 8ed1c57cd481fc7e94ea35411b0d7d4bc0b851b21ff9aae58dbbd77c668cb09e
        const/GUM_news_afghan.ptb: 1fd9fda5417f7c1996757c76c5fec81dcf264c210691f39415c9b2a03ec0d417
        const/GUM_news_asylum.ptb: 43f5a89d6f65e7eb25df3c730e5b756e2b8edfdadaa05635bbcb6296d1e84e65
        const/GUM_news_clock.ptb: cb8b7c6292b942b0cf9562b5add88c4d8aed30529a87f0ff84221960146c8228
        const/GUM_news_crane.ptb: 44266e457b0f81486090c5c84a92b7fc0bfd2c4465eb7fc9106b577e78e90f49
        const/GUM_news_defector.ptb: 27e759184d9b8d68c667a593398a508462394e9d3e9e903e0245115f47ca0946
        const/GUM_news_election.ptb: bea3799392c5ab3057eb128132e35ff4a8050b7b6d56286307ea9478ad03cb40
        const/GUM_news_expo.ptb: 41d9a581ee745454673813ab50626b3d01051fb2d27b3d8ad8e28d08fde6374f
        const/GUM_news_flag.ptb: a758ef4795ad23e96a7054abc0b93b0addf7cc7abc335dcb5be97e44bbc474ea
        const/GUM_news_hackers.ptb: e6d3fa14f4b94692c2c86ec9f370389b2bec92f4b5629759df36ce96c99863e0
        const/GUM_news_homeopathic.ptb: 22353deb164bd060b9fdbc9e52d92c6bd2e92d720d4bb58e6c3dfea907a599b8
        const/GUM_news_ie9.ptb: 80fc69384d6fcf95157d19d538afa526f4045bed656f1d01a77028819f42f9f5
        const/GUM_news_imprisoned.ptb: ced639cd621048eab41e9342ddb6cd088bbb892f2e87ac36ec3161a7f56bb0a3
        const/GUM_news_iodine.ptb: bffd985e9d6fd3b053d788f3869019d644a82cf7b9425707158be12ecffac3fc
        const/GUM_news_korea.ptb: fea233930c1a524eb6692e61d9c219b999a00e0806efe0d4792b64f944317e32
        const/GUM_news_lanterns.ptb: 051ffaa92711757b1958d291e539c4ce584deaa24865b46666c3e6e57c883144
        const/GUM_news_nasa.ptb: f3cb75cfd0218cf7f8e989c154299d3040a0e0cb13dfd1960c0397827cbf945d
        const/GUM_news_questionnaire.ptb: 92f3cce7089dce7fb6ffcf994f4a1fca3490d2ea4b38fbb97ec153c5723f8985
        const/GUM_news_sensitive.ptb: 35c23d9ca7705cbf4a34101f011eeead9e4e2d01b7e01b8c23bbee5eeefcaa61
        const/GUM_news_soccer.ptb: 547c6a8065d9bef6b1b9059508f94b63e572503f8c05b6d7ec71a742a78e2fe5
        const/GUM_news_stampede.ptb: 3e3f1f61031df29bde77fb88ed994c9235a00edacafd42ec0660d6b62f2b7153
        const/GUM_news_taxes.ptb: 0352b3e5fcdf74004b5be83cdebaf2e06bcf873ec8425789459911cf01d0af00
        const/GUM_news_warhol.ptb: 79cb167f41ec4e828929d56021d32ecf3cf923becffc36cd7910f823631a4901
        const/GUM_news_warming.ptb: 99269c13acd934c59e63d566ab126d9b4c8c84f31999cf28048d4496929afb6b
        const/GUM_news_worship.ptb: 2ca38caa85d90ed6d9895059b4485850384c2320540870d4dc978c6df7fbb838
        const/GUM_podcast_addiction.ptb: 261bfe5596bcc3c36cdaad630f5b4c73e39d37677652a4306051a0e2f31db211
        const/GUM_podcast_bangladesh.ptb: 93beec8fc85a3d27a8c9a10d7438fefc40002f3ad9a2c805a1c3617a35670148
        const/GUM_podcast_bezos.ptb: 13c68f15bbb8ed0ef6c85553f4d084accb0a1499bfe205e93942c08a2838c7a9
        const/GUM_podcast_brave.ptb: c6808d2d8173dc41e20a2cb93f98dc13ae7f8015f996e949d0d7acb7f1eff4f5
        const/GUM_podcast_collaboration.ptb: 20772064a4b9677005832e5b76c4f8aea3de9b34d37c502fc79f9b6dfe4e8e05
        const/GUM_podcast_llms.ptb: 1eb8896534b1ca33ca6105f99dae6ef842e59266128d02d6e99c00f96cdce810
        const/GUM_podcast_movie.ptb: 3cb8cca3e7f1456120687ff1ba363d667874217658021ba1238e88d69806eb17
        const/GUM_podcast_multitasking.ptb: 2c3f3cfa75c1dd2d65a7570f1880a803301f147d43390433376c30ef9bc6978b
        const/GUM_podcast_pandemic.ptb: a9188d43495740588f1327a9f1993d0823428afd3659800633452628d0767d70
        const/GUM_podcast_wrestling.ptb: 92d15f93aba8015226b0dd6ebda4da35e0f9dda1a553f7b2384c81fd84006e4b
        const/GUM_speech_albania.ptb: e05a3264fca4d9b7a069fd1c3fc4e153b33ec7739169f940a9b7dea0b8b1df53
        const/GUM_speech_austria.ptb: c52e85314bebbc4dca80019cbf72cd3b56a56d56a40f295c81d42f53df05ab14
        const/GUM_speech_data.ptb: e0d2e132b154df6f4cc4f38baa87b2782c6754a86e42e69297b1354ca283d882
        const/GUM_speech_destiny.ptb: 3b2399fbd3d50839e36692ba5a9cbd7e42998091f9fd6384a606e7b6d5a2a087
        const/GUM_speech_floyd.ptb: 9ea9ec9abc2f32f226fed2787df45c541e524f56fc77c16fea12e53f946e707f
        const/GUM_speech_humanitarian.ptb: 3f60f9109df475501728732da27c4c589c1473cdb60ebe78aa0c07d3ac9b70df
        const/GUM_speech_impeachment.ptb: a909fd1edcd8eab6a1204ddf64ac8671f84149886fef2f7d30c5a6c5724e8980
        const/GUM_speech_inauguration.ptb: dfc0bf0d4640ae755cbb6cf6b062bcce6cbc5d547e4d6285989f229b0f1139db
        const/GUM_speech_maiden.ptb: af089961f14f6ac41f52b318c511192cf15bfee92878b3ddc6de7c36307b8628
        const/GUM_speech_newzealand.ptb: 7f5c220c5a7cda8bd7544e2df22f277c3865ff331a24dfc5b67a3f29c0153ad4
        const/GUM_speech_nixon.ptb: 718850e178364ab111f67d9685765d2ed710ab0f939484accd12c4347d4acc14
        const/GUM_speech_remarks.ptb: 4f48fef147336cf7336caa785f56d563ef17ba36a3ae8ceb39a86ffaa6a20cde
        const/GUM_speech_school.ptb: a943ea3c5044623cf5632b705f3db950c86bfcaf4bff71860d2bc0dcb4f2c54d
        const/GUM_speech_telescope.ptb: ff09eedce9c607bd753bbc394fafdb5727455084037d9c55b8032c8c4b02233d
        const/GUM_speech_trump.ptb: 7d7f580f7abe18b355ffd9d70e901dfd79e96d4ce32faf0aea0fcb2c3e684c64
        const/GUM_textbook_alamo.ptb: 68e09e498a537d88cfbf5c786f547f1ae3dadf90f25da94f6cf8263cd17115aa
        const/GUM_textbook_anthropology.ptb: ab8d1b2f369d1aec820a88f22c033897d3fcbf95cbbb895b9dfb3abf2900e55e
        const/GUM_textbook_artwork.ptb: 24e1f2f19cdbc5d85d37a38de896b6f3d54d1ce829aee2b2f504db67752c3076
        const/GUM_textbook_chemistry.ptb: 82b8c9594258a1bcb4b466fd5ccdff4a257d52c0891686affde505fd45374fb3
        const/GUM_textbook_cognition.ptb: cf872048c3b473127677082774fb0f9d209ecb6132ce4b2a99831b52acef598b
        const/GUM_textbook_entrepreneurship.ptb: 8397a5c2c2d5c36bbf5a89f257d47b16f098d80d6e836bc491e2b82ce50205f1
        const/GUM_textbook_evoethics.ptb: 8d5cd1b1dae949103556b4340664a529bd36b89242da9355b00d7051f248f35d
        const/GUM_textbook_governments.ptb: 079be588ea59a834e0a9a61837670ad15755940974f70cccd4d94e7dbad2f811
        const/GUM_textbook_grit.ptb: 3e223a06787774d7c88a5926ca72925442513dba0257e72a8422bea49a7e86cc
        const/GUM_textbook_history.ptb: fc48c1c433ad3ae27c4cd335361d28e5504570d0d45786fe1b0b2dffda24c3dc
        const/GUM_textbook_labor.ptb: 201c74daff9034e5478bcb476f3fe8340b1dd8eed5843c71bb26533c88cf9f59
        const/GUM_textbook_sociology.ptb: dfc20e2110e81ab54b5f554eec99bca103b88014dc47455e474903e6489b4505
        const/GUM_textbook_spacetime.ptb: 65f9f251576ee4bf47ea0392d620667770e6f1e96e5a100680691decd27da296
        const/GUM_textbook_stats.ptb: eba91b1febc40f409cc97b9622d166bce878ac608281fc2d65c0a4730fc9678e
        const/GUM_textbook_union.ptb: 2dd726fc2ce917e32bdb43d7c0b092e4ae68857db789be2d9b33ec59a81ef638
        const/GUM_vlog_appearance.ptb: d140f823314586d34fa0f0bc4d808130fc52ebb1e238bce346269a9d0e315280
        const/GUM_vlog_college.ptb: 5621b8d4596d5fe9c903bdc87bec2d0e5fcbca21dd9068d82b7328324f7b0665
        const/GUM_vlog_covid.ptb: f35f9646b3b82c10a18854beaa0ec8b980fa78bd2ff3b490709e39f5b19e3e9b
        const/GUM_vlog_exams.ptb: c2999f04d5770d6f0489029b90b4c8cab4c8454e32c33e62a95187e1ed405e80
        const/GUM_vlog_hair.ptb: 005fed146a03e04b9fd0f9a7413b4e060bcdb19b968067ee61bab06c96a2085a
        const/GUM_vlog_hiking.ptb: fa3ff9580b320a312da86a7750badaac8783cebb9d0ba40d921cfa4d98b7dfb1
        const/GUM_vlog_lipstick.ptb: e6a71a87df729ed38309476a4391083610159c435aef5c370368b9dd3b020c6b
        const/GUM_vlog_london.ptb: 5d370a5f208e8a279345f165cdd07d70b36183ed1c6af015620824155611b519
        const/GUM_vlog_mermaid.ptb: b27d46253a9b3297ff81f02405569bf3b28930acdbbe5569c05900f2d11c4d22
        const/GUM_vlog_pizzeria.ptb: ee2bc1aa94daeaed975f736f34a5b6a61d32ee892da3432013c1d35bb05bb5da
        const/GUM_vlog_portland.ptb: 468d664f8ba5a05e2ba02f9791331f128c97e0937be50cb82a61d67bb292d545
        const/GUM_vlog_pregnant.ptb: 1e234ecfb8144e0d7bd49e9b05c48d0e3f660aae92c124e5d05ab128835beea4
        const/GUM_vlog_radiology.ptb: f4403de42d4ac1b594436814be6c982b2250859d0f9f80641c8579e9007e78bd
        const/GUM_vlog_studying.ptb: 06449b76260714be12ca84671f0dbb03cdc35d5711ef0b4bf4b04b1526317507
        const/GUM_vlog_wine.ptb: 3ca13b748b9c646f7927b2ddef1655763527062745c8870e27ebc0f83a57bd27
        const/GUM_voyage_athens.ptb: 695c09982bce71d15faa2d90130e6453493f127119788b240f0926c251a6c23b
        const/GUM_voyage_chatham.ptb: 1e834bce8ad24a3bad0d5816eb16de231c41816ac4fb4062f12e2befcf21c7d0
        const/GUM_voyage_cleveland.ptb: a7edc5d21c34f78f90f73df2f262a5a45a0450021d9dc24bf9c20aa4adbf05d4
        const/GUM_voyage_coron.ptb: 455b165226b1a74714bb49a8836acac133af85157b8a266ee8ec7c2f1e00fcfd
        const/GUM_voyage_cuba.ptb: db94aa215eea7c00022d6d89d0a67bdf1e68b7a627c901dc513d0a30a216274d
        const/GUM_voyage_fortlee.ptb: 3647d918834a86b96ec6b8738ec44fb92386c74727865ad3d910f649be36d232
        const/GUM_voyage_guadeloupe.ptb: f80e1facee15a3bcd997144d3b940dad7cb300eaaa7234e15ffdf4d0f8be947c
        const/GUM_voyage_isfahan.ptb: a2b75e2b0d0f24b620ba417ae71ff36b6254c8c7e6e4ce44c37b6873522cc431
        const/GUM_voyage_lodz.ptb: ca8557850323a5cb30a071f393cb0d45ef76338e0900cf8ad2e9cfe09031d6d8
        const/GUM_voyage_merida.ptb: 9bedfeaa654ce294607b53eca2e603721e72f76e8e09e5a37cea99298909fa3c
        const/GUM_voyage_oakland.ptb: 2e56cc2ff59264c6a4eea19d3a9b7a0a81fda0aef61889ac83b6bd0a9dec6257
        const/GUM_voyage_phoenix.ptb: 5f16e10646d22ae525fed807debeb83845d54f886b4c49ebfd7924eee4164412
        const/GUM_voyage_socotra.ptb: 31eb9fa212a95c90708982a147f0013ebab33a2013f557a4a1071ead86d2a2ab
        const/GUM_voyage_sydfynske.ptb: 7634f21868315c794620760ba40c4a5afdc87851820f87fad5c5733e439c8444
        const/GUM_voyage_thailand.ptb: 45547bf65ef20f03e50c9b4bde06d24f99c097a6e717e62898b0b91e6050ac0a
        const/GUM_voyage_tulsa.ptb: f200c79f9075abf679f3d29aa87e8936e5c7681eebbbf1f1c70f808d0f742400
        const/GUM_voyage_vavau.ptb: ee74dfd1f06ab5a4ee14ce8a01156aab518d3b5b0eab930435d6daa5f7197eb5
        const/GUM_voyage_york.ptb: 737b22e859fc743796c7b688209da6a6ebc03dbf96575c3b7a07146b0d1af8f3
        const/GUM_whow_arrogant.ptb: c6b97b78fa5c58956c0e5c88a54a5084af793fe5ac883df8128ed5adaa044536
        const/GUM_whow_ballet.ptb: fb1d4b20abf73d95d4cde10690966e193abb5a4f7231bfe46ddb22e465213076
        const/GUM_whow_basil.ptb: 4b2d02cf3f1570767edcecdd7b916769b649ce48f35d087b02ea7a151eb0aa8c
        const/GUM_whow_cactus.ptb: 128c0bd5203186e92e6b865275e2c5d4d2d127b7614efdef7991afd9b5e02771
        const/GUM_whow_chicken.ptb: 1ba2777adff0db4e229cf20aa1d082c0eb659b12b80a1871f990d262c9c98969
        const/GUM_whow_cupcakes.ptb: 4c0b5a7e6504626de99887f973d4f13d84cdad0d8c3b56eca401ddcc965f5449
        const/GUM_whow_elevator.ptb: 983a1e9653bc3d7701f81b85d2572948a72c4bee828dc2f10e348a426a2113a6
        const/GUM_whow_flirt.ptb: 3ab168e2ff1f3a2e47a025ca7ae2f0ca99a6faa637e8d300380fe70e8721ff90
        const/GUM_whow_glowstick.ptb: 4a66ac87f9eb35c38f2999887eddc734eef3f7c8927772a6754d3d12b6a09a24
        const/GUM_whow_joke.ptb: 8f0a509738d182b437d42db014d5f358c243ad7f8127b1281796423b43bfaff0
        const/GUM_whow_languages.ptb: 1e37966c53acdf08e05f72f645ff6e85c7439faa9ded2901788d530672b0ea34
        const/GUM_whow_mice.ptb: d2d4f36e6d16c70968e48c6d43517953e5c243826b3bef5008ef2dedd2395201
        const/GUM_whow_overalls.ptb: 5d8dbfe2bd5115f7223968595b8f752b6cc7ff46c8d4b7ccfaf9a38fee1b0357
        const/GUM_whow_packing.ptb: 6e55094288fbf69817e0d41a975e5836b14ec12d96d49c9342793f46f7df9fed
        const/GUM_whow_parachute.ptb: ba4bbce9c122226e8df4db5a4f1e236f501dcd075605923b96fc5dcdfc0adf9e
        const/GUM_whow_procrastinating.ptb: 46aae4aef714105d553815d0dc339f8eab693e9e943510c057249c6a9c61729e
        const/GUM_whow_quidditch.ptb: 99e3d5fe4d8452da64b012ac2ba14119a14371684726954ce9fadb1bcdff62f6
        const/GUM_whow_quinoa.ptb: 4c378a18b1caba030179c7d53d4a5f411cdfadee2ac165ccbf9a5cb1eb20a1c8
        const/GUM_whow_skittles.ptb: 0ff1fe93c54e2cf0932e891dd0e6eee08f77ef70d03adddd1990cb645f28392a
        dep/GUM_academic_art.conllu: d6431c21f0bf552f1e7c390e43c101915177cfb966220e5c5a7dd72de4e05f67
        dep/GUM_academic_census.conllu: 777c66d2db543da04a897edca3c2ba92b200fe8349ee9b0c213d3a59da6a3e28
        dep/GUM_academic_discrimination.conllu: df29f72ae5125a3d2537c786b8e39533d65a52ddebad656df612e932a93f2122
        dep/GUM_academic_economics.conllu: 5c2ffd2d89efb8c7e73395b39c6203b645b12c1ee6a1ed3751c096e99fa9f591
        dep/GUM_academic_eegimaa.conllu: 441b54d0d24310797e54e47ad72d8cd168af17b7f7b323a8812b664120563558
        dep/GUM_academic_enjambment.conllu: 52031cbde127de5f455cb3795524a2a5ee57a6a70fb6e20816c0caa5a81edb24
        dep/GUM_academic_epistemic.conllu: 7ccf13738b1e553faa703d369640a56b3083b940ad38c00a716f73a97e9c65f6
        dep/GUM_academic_exposure.conllu: 356cf6876d525b5f23ae7536f86ed9e44df748143233f3c996748bd010f01232
        dep/GUM_academic_games.conllu: a800bacdd317ade5f50e533eb8351335fdea90143bb883a5ee38c77bf58ff477
        dep/GUM_academic_huh.conllu: 50554d707b7fd391922d93c09752ea9107785ce187bc7a9497684a859711cc54
        dep/GUM_academic_implicature.conllu: 67b731cf0713f8c68676d65be28fe50aa81cf3c276ee9040c2db442d794b1fa1
        dep/GUM_academic_librarians.conllu: 1b3d0f587f89b5790d80a176c798ce000a09c5500ef83305ad38098eb873d85d
        dep/GUM_academic_lighting.conllu: 8e26767d55b59b909a5bafcd571612f38a2c7197b62e94cc12924d75c33f74b2
        dep/GUM_academic_mutation.conllu: f51da0aef1677272e816990f97633dd2b89742dce6fd020d082757dcaff03d8a
        dep/GUM_academic_replication.conllu: 02a5f9d878274b81f6478e13ecd0e79c551c9e7e36e0b0f69956a08c49b366c4
        dep/GUM_academic_salinity.conllu: 5dc6b9ebbed25e1129623c61ce7d56f9dc6199d8e23c094a7bcd7ff86c6c3855
        dep/GUM_academic_theropod.conllu: 7b9ac87cc633bb3b6207a663f65624c5d6ccc9c1f6ad6f0b3f609d785ede786a
        dep/GUM_academic_thrones.conllu: 096b7697880e06df7e41aa49b979f74027fe82b2d733c77d6162bdbb9ef18415
        dep/GUM_bio_bernoulli.conllu: d90ed111c021da2ecaaa485beb8056a3fbb9e80188d945418563f7247c9ed482
        dep/GUM_bio_byron.conllu: 92eb62810e445fceb4255f63074431fcce3a68b2f761b49fe0aa4a73cf0ce8ab
        dep/GUM_bio_chao.conllu: 1d345612322adfb110a36ded23d5086d072ec9a453f5305d633a2f49044e9d4d
        dep/GUM_bio_dvorak.conllu: db476c03ead404ca2aba519bc6e0725885bd039675eecbe3f3dd76ab471e9720
        dep/GUM_bio_emperor.conllu: f8779434dbee1ac0ce529dd46eb53786b1ff4422d441be0148f16a13b07c2f6b
        dep/GUM_bio_enfant.conllu: 2a0069875169fbe7c51ad577bb852a0d049027356dff287d0228f034693840d5
        dep/GUM_bio_fillmore.conllu: c42f96f872e736f694b71a79db5ee1b1d656be445621d63fe9934bf5552561d2
        dep/GUM_bio_galois.conllu: 61b9e0ec88c5b76ac492a95ffa463cd0c758f1f85bf0eb4970f5226d32344648
        dep/GUM_bio_goode.conllu: 4f2fddbb69e884de404d6eec7f20ae93b9dc8ef3c06df31404eb4a58c7fa7260
        dep/GUM_bio_gordon.conllu: b0a08e66f342cd67d2477a85c370db3b920ef0fe8c13dd0c414ba8dfce4cb8fa
        dep/GUM_bio_hadid.conllu: ab2923df93f61913c2e2130517ef3c3033877ba3444963c54283335b96844298
        dep/GUM_bio_higuchi.conllu: 442a7a6440d1897fa9c10b89f224294381a90f067f54bc55d92cce052dcee3a8
        dep/GUM_bio_holt.conllu: c0ebc50e24e02634a059cfd837c678ed61fd162e0817c352648fd4d9b2f0392b
        dep/GUM_bio_jerome.conllu: 7513bf37ad44ff38e72972338e83babe14cde19757c030a1921adc46b9809756
        dep/GUM_bio_jespersen.conllu: 2407cf21caab43fb1f2827feafbef898418ec5667fdfdc6ba96b133a0d0c93da
        dep/GUM_bio_marbles.conllu: da3e749309e63a594f392cefbd2c62fb153eeb90230b91ac5534672321cff4ff
        dep/GUM_bio_moreau.conllu: 42f1f691ad57bf6c258c606e2c2dafb6f7cf60d865820ca8d6144bb764cb2297
        dep/GUM_bio_nida.conllu: 5e3c775b5a8e9ecbf3cbd8940d9404a386c077acf901e1a8861df6c92a04256c
        dep/GUM_bio_padalecki.conllu: fdd4924f21e0ef2db87ef343a1c9b1abe6a067d55e118b32eb22174195a6c6f8
        dep/GUM_bio_theodorus.conllu: 7fa5f5a97b9b0aaafa7442d0c9b0ca31784eaa04598914e1601dbf4bb1c6803d
        dep/GUM_conversation_artist.conllu: 29e0baf69dbf122638833bdec4c9bb5ff4b4d2f5d2e2688c240d8faaa6583483
        dep/GUM_conversation_atoms.conllu: 243f4572160c1da1c8b96be9d6e68df5bbe6347ee61c3699eb572c128bf19819
        dep/GUM_conversation_blacksmithing.conllu: 45eb371942b60981dbfd26b3cdfaccfdbc6277a7668aa43bf89bbbfa8daf59ae
        dep/GUM_conversation_christmas.conllu: 6f95f58bfc44f253b20acead8e5c63610c4917cbe7e8be5aba8eef6b6e70aa90
        dep/GUM_conversation_erasmus.conllu: d7dc0d77c42dcfd44457c8fec8f8d3459dd6ff1c4c452149e2ad83edd042febf
        dep/GUM_conversation_family.conllu: 983edbc01a51e349433b236bce46870fe2d886fbd818d902191b62103c449ea2
        dep/GUM_conversation_gossip.conllu: 89e2404c2cf668ab9ce500688b94a7206368e155e05b05ce2a626e39e1bc480b
        dep/GUM_conversation_grounded.conllu: 17b5cfd53abf722601dfcb83b138ab4cfe8036a0eb7bf8e7958be9d38a1159c7
        dep/GUM_conversation_lambada.conllu: 83c05f61b866878a8b29306c49436b493d8867f06d536925b58f40d428368c61
        dep/GUM_conversation_retirement.conllu: 610289e2abad7787a070dfbea8d1e5e1d197f59bd80162c10db76530d4e5f633
        dep/GUM_conversation_risk.conllu: a2ce9bc1adeebee4dcff5e8d525eb59348b48ac5538f65e93271c181e978aae9
        dep/GUM_conversation_scientist.conllu: 0621a82deafbcefb00f772a3c162e2aa09bd829bbdc41750192fe481039461f1
        dep/GUM_conversation_toys.conllu: 01c22f3af9348fb1fb58ec2b896b0b003754efc6317ba929450bd75e1c4033af
        dep/GUM_conversation_vet.conllu: 046c3ec2539d32c931d8d748991863ff18b2e016234464c2905d2fafb2c37001
        dep/GUM_conversation_zero.conllu: bbbc7d2f43715e0ba1fe64b5668b2f082c74c44bdab0ea6c7e05223d3928899c
        dep/GUM_court_carpet.conllu: 75adde58c02df92c0692e6a8546b22415b6bf3c78d5e452b5fa7509397b1f51e
        dep/GUM_court_equality.conllu: 5e2cdc358060b2607370fb280d3b4b53d8b02348c1a84d379207d334064104ca
        dep/GUM_court_fire.conllu: f42eceb2e6461aa74f6cb19ad65cf7c26c6156f8bfe197c897a8cc811ff61485
        dep/GUM_court_insanity.conllu: 417abc45c15556266694cdb01f12f35b920caed280e96e007c0c13d8404b3739
        dep/GUM_court_loan.conllu: b764c0c58bcd9ceace10fcc15f46849a43c260a30060506c8b70dd9932747bed
        dep/GUM_court_mitigation.conllu: 78eff7dc888e64e3590d59bc25aa03b5e712146f4e700ac3d5fe757179c73535
        dep/GUM_court_negligence.conllu: bd1ff4b9c6b9c9d15d40f353754e2db0efd817392f704b0bf9b8825ca117121d
        dep/GUM_court_prince.conllu: acac143a364167d17c40cf347e1d2a0e4902d8c8fadec68b3e079f08be86132d
        dep/GUM_court_property.conllu: 04403b5489e91d156353b0c6b0770b8d1f76c8947ab154197de46e72d0cc9dd7
        dep/GUM_essay_distraction.conllu: 2a31aaabb1e11f7b451b08cd62fc1085d7af4a2c629b1b76f467465bcd5d4f14
        dep/GUM_essay_dividends.conllu: 6ac8bea39cebd4eddf29582d17fa8bd91e5ca89d1df59fb0361043a939965cb8
        dep/GUM_essay_evolved.conllu: b6242576b5704e59eb27ebc6c8b0566cc5dba2c4e0da406fb6c6583749e69201
        dep/GUM_essay_fear.conllu: 9f0dc3f2ce17520e513012f79ec207b7654d4bc69d06b2245dba5ce5b8ce79f1
        dep/GUM_essay_food.conllu: 5d2bf2a66b2739d0ee3ede38a71ff9705376e643c1106a685238e35534a10085
        dep/GUM_essay_ghost.conllu: e5d0c8c03538de7c836b49fcaea43571b95239b9ecb43a0f583b91d576f4f987
        dep/GUM_essay_sexlife.conllu: ba6c0efbf78504ee36ad80939203f489d8803869ea3e0826b1d55a40f5cee5f7
        dep/GUM_essay_system.conllu: 390b4d5220552f4d6fdb665e3d15f98a3e1e74a206f3ba6f24624fdbb2f20e1c
        dep/GUM_essay_tools.conllu: ea9eb9369813ce585b6a5c77657761dc8c5a6bfef7a0a003b52fab9f60234048
        dep/GUM_fiction_beast.conllu: 2a36fea376e92b6582be228065ed045332217e99376358407afe2d6782c1d743
        dep/GUM_fiction_claus.conllu: 0131fff44c000fd50ee09782a3239b01880651c259b6ccabfca722941f2bbb16
        dep/GUM_fiction_error.conllu: 6894a29533007a82b242e6a465ff3d94afc5f873b1247e5d74edff3cd297557b
        dep/GUM_fiction_falling.conllu: 979bdea4ec2aa1c554e7d7f86c11dcc1f598a403aa5117865edcda827ab24bd1
        dep/GUM_fiction_frankenstein.conllu: beaff49d095d3d3a7024e9050e6f47b24671e20ce050404f89b388b864494b09
        dep/GUM_fiction_garden.conllu: aad56b40a53793c8a864b487e8c98ab2db5b8de50d986339b8ad8bd738711e6b
        dep/GUM_fiction_giants.conllu: 65948fd1ed672107196cb3915a196d446520a5df4d626146fbc8383c146a05f7
        dep/GUM_fiction_honour.conllu: cede78f2b2e856288bb3639a0f2aec20d5e9bde66561db5a6d41e51569cbd104
        dep/GUM_fiction_lunre.conllu: 0ee4c6e82e1018add60ad795a21e514d5cb7690ec3c906c6aef0ad64aedda4c3
        dep/GUM_fiction_moon.conllu: 41e0e791d939b343a960888c93b72ce3640090e227b4ee98f02ad25353372fa4
        dep/GUM_fiction_oversite.conllu: 782a0c7d4af9f88a20d69a27b8a7720bf6888fc81119877326cba5a103f434f4
        dep/GUM_fiction_pag.conllu: 83d5f849303f74c2a5c073eaa0fc3186e4fb89893d43f82338a276c8a4e33e35
        dep/GUM_fiction_pixies.conllu: 312b4a711dbccd121ee0fbf8707137f9e62db310313e3765d7b64258d5fedf31
        dep/GUM_fiction_rose.conllu: 59585d91f6c3cab20bf60fce1b6de4afb26e959c90402a6f59fc2593ebcaf69e
        dep/GUM_fiction_sneeze.conllu: 1574c6346ed85c56135425273a7a7daa8a30a3eddcf7408596a071b83d0f4ea0
        dep/GUM_fiction_teeth.conllu: 60c51e1b61193bfe1af04767ce27194f641b5ff94f170483014e5e95df2a0359
        dep/GUM_fiction_time.conllu: 42f2d89dc1c761205c38464e8b245d6c45530af2b2e512a740e53f9f296a49aa
        dep/GUM_fiction_veronique.conllu: 90e64611ae00cd47b5931ddd48d8faa68de98a594782ce630240082840ad0203
        dep/GUM_fiction_wedding.conllu: 25be2425ca3de0773de79b0b553194cc32189422acd65699afaa32321770a8fc
        dep/GUM_interview_ants.conllu: d41b561343830fb2246009e53e47a6ddba27d93f79ed1320cbf28319e5ead8fb
        dep/GUM_interview_brotherhood.conllu: 319837ad00e111d51a1feac892c30d320ce613bbbc3b795faee62ef37e965fcb
        dep/GUM_interview_chomsky.conllu: 68f2b7c145110c8c8f3990a6ce14309d9d43002e811b009da755eeeb30308600
        dep/GUM_interview_cocktail.conllu: b78ba986efa02dfd331094ca51097bfe2eee54f9f4a063d17945e60693540f67
        dep/GUM_interview_cyclone.conllu: 77a0d8b49cc8257e67eb4177528ea47ca24108dd35c1a6a647250b01c7630800
        dep/GUM_interview_daly.conllu: f9661b72d283b90cd81d8652af27e5746ea77219084d8bfb031cb1ba33df6f7e
        dep/GUM_interview_dungeon.conllu: 1bf9d4123ce0ecdd0809d8e10d400473ac29351724ff649710cd7c29e18610b7
        dep/GUM_interview_gaming.conllu: 85997cad507d520cf79ea02a9f6466c7136faf0b1f786366e26fe30bd9947d85
        dep/GUM_interview_herrick.conllu: 56c1d9e3e63081259415bcae10fdffb1ab2580d403560156e4fda2d9fc180c02
        dep/GUM_interview_hill.conllu: 9721b032aabdc813dbfd50f20e3f7d15448da804d5d6b8266e09a733865c95fb
        dep/GUM_interview_libertarian.conllu: b2ba54ecade03d10d74b0f03d66fa53086c498196eb15a261a6fe932e3fe484d
        dep/GUM_interview_licen.conllu: 324daf2080ddd09e4baadf9d93c755279d277d8e137e771dbe724632e4ea60b9
        dep/GUM_interview_mcguire.conllu: cd8d382442ac3c8f484be4a3a7a37300dbca9bf9112b1b81065368932a88d200
        dep/GUM_interview_mckenzie.conllu: 85535b7bebb42b43477a746af7e9c396f82a8f11a1f5c5a8a1b17c9bec77697a
        dep/GUM_interview_messina.conllu: f282f02f082cc824bf8215954f8111fb6fcc0e660a0d3427c16afe3c1a395a20
        dep/GUM_interview_onion.conllu: 8495398a378ee8b6c6af5f3d304e9ca86c1ccdd33236b243dcdaa672e4c86ef6
        dep/GUM_interview_peres.conllu: 2776a55906cfce6af673195d66e7e60c6318c7fd233b70223eaa7b554b097f52
        dep/GUM_interview_shalev.conllu: 9705b5753fa5195268a4247c43f2dbe942f7899d9dfeb7125bffb93ebadc431f
        dep/GUM_interview_stardust.conllu: 1a8708f0e5755b05a6449b69c7e344ff188451097101e35d3e8e09a022e32da6
        dep/GUM_letter_arendt.conllu: 3e738c4711783de56f253221c6db4413d7c61a074c3bf1eadbb983b6ded9014f
        dep/GUM_letter_attorney.conllu: e51ebbf4bf0db7d734f8655f901bef73a0f63387817d8632c5f2514aa9e5b317
        dep/GUM_letter_conference.conllu: 0bdd37706117e651c753c661ea57333a1bf900979ab1c98de09ef5ce6e830a38
        dep/GUM_letter_flood.conllu: 29f8b95ca82e9d0d49f9c26c25d7354085f2831bad32121de435b45e81e3d7f0
        dep/GUM_letter_gorbachev.conllu: 7f463303546f19979e80a559968a5ce94093c80e3fc727a4f74b77815eefe22a
        dep/GUM_letter_mandela.conllu: 941ce1ea0ded3c61cc4f9878456b16a708019bd27817ead0d64ce87e8b5eb20c
        dep/GUM_letter_marcie.conllu: ba73b0ae37352b0ba99182efeefaaa417821280e3a12622582932fffb24b014c
        dep/GUM_letter_marcie2.conllu: 4e5d520c7651d6d860595b7915ef258f7295a45d6a19a230a5422b5fb2e58c1f
        dep/GUM_letter_marcie3.conllu: 6acbfb62715deacb3913dd0eb9a50fb05c56b1734225036db761fec0535da2bd
        dep/GUM_letter_roomers.conllu: e804124147791632258c3a6c4d12b33ba0fa7a0718a3923ab388aedbc6d0f101
        dep/GUM_letter_wiki.conllu: 3032ca129019c47c68538980cf1e01bda5e14b433222e3d80773f0d41c7c99ca
        dep/GUM_letter_zora.conllu: acc0e1d67bafc46d9f46a5fe40a842283fd393e96ed775a3f8364b7871d8d684
        dep/GUM_news_afghan.conllu: a6927b49aeb778f6bb63b5ce6c3145440b0479812f20697ca81e12dec63d2cce
        dep/GUM_news_asylum.conllu: 2cf2c9518320c4e612dd0d62c617d4e35f3e827b20509087d6c26ecdd4d9e112
        dep/GUM_news_clock.conllu: f4445c679e7277b117896b7d5eb88d511e8100ecced8423d8d92a19bbc97c9d2
        dep/GUM_news_crane.conllu: 02b16ec5199f41bb9868b5c3a3cdce24e8d5360c2372a3961f7fe5d3d176f910
        dep/GUM_news_defector.conllu: e6a6ce5fdc29bd6eb45212dbdea7ba95d9e643371401c6ef1c38423d85a3da88
        dep/GUM_news_election.conllu: a41c2cfca8b7bc800050fb230a5da5a87d77d80e197f4c8d0554e92507e7beb9
        dep/GUM_news_expo.conllu: c4910c8e1809c1cf7046cb647f4e525e6c650bd51e83d61171ad1c4e572c2ea2
        dep/GUM_news_flag.conllu: 638fe85407e53646686a2448d151d9a875626396124fe14041da2c441c4d1d33
        dep/GUM_news_hackers.conllu: e718550faa12f0d6ffe3ffa3f2375304173e7305439f62f01643e16c60d92e2e
        dep/GUM_news_homeopathic.conllu: 783a2eae782ce45ce1c5d2381167e4203f898b6ebf4d8d9450b39904afdcd275
        dep/GUM_news_ie9.conllu: d4e2d2066c662fd34b4e5381a41ed91e00a046a772907610277cb1e9d396d805
        dep/GUM_news_imprisoned.conllu: d8cf6a7f5c8b4010deec1aa6fbda3060e92aaa89ad60a7b950622afd0fa43b98
        dep/GUM_news_iodine.conllu: f1ac6c284110d2f1e2ab3fa8f846214de9eddc70b81bbd8b571c14f4a7f1fbdb
        dep/GUM_news_korea.conllu: 1ff9a01f0dd48e0ec24743443b50e1efb1f011eb777dccc772dfbb3c0bff15ae
        dep/GUM_news_lanterns.conllu: db1471561d1084ce472786fca7bcf320a6263058c15de44e5402eaec299e1a33
        dep/GUM_news_nasa.conllu: 696310b38c0914695702ad3042cd6c982bd5fe345b0532898bcfc58e40c05ebb
        dep/GUM_news_questionnaire.conllu: d322b956f20ecd3dbcec4e47e9abaefb4fdf9596779f2d96dab67ebff987c799
        dep/GUM_news_sensitive.conllu: 01b215d758cbc0cd99b8f76dd798b2c34ac59a49d18366bd85c73ad872943beb
        dep/GUM_news_soccer.conllu: 52590090d90a17d0267f6f510e2215ee66d7e9658dd930d1338569ec90d10e73
        dep/GUM_news_stampede.conllu: 05d1b49bb424bd7140d654f254f2d37164ae79022d0ecf7edf174329b4987ffd
        dep/GUM_news_taxes.conllu: eeffc38516a459171ea74f511b24f9ca7513bf584c58f6aa2a00f483c771fae5
        dep/GUM_news_warhol.conllu: 50aa0482a47e13ae68f34ca195cf4168a1ffe91be8f6e689276a1646018b6b95
        dep/GUM_news_warming.conllu: fe92067ed284bdf8f899ac284e497740b4a24ce734b0cd7f33df7266d06098eb
        dep/GUM_news_worship.conllu: 92a627860e26f81d14ed4f1b9b5a692064dd304a805d6d273f3d7fd920f8528b
        dep/GUM_podcast_addiction.conllu: f12515a451821a36ac83c75edc27b4d9c3d57c0da9ce821b13371177a802507f
        dep/GUM_podcast_bangladesh.conllu: 5a3750985e297964f06214279b8141a43d0794d7d28a97e2ab77e96186a99df9
        dep/GUM_podcast_bezos.conllu: 845d2be903d9dbd295c8a37b572b88e461c168065b929804548e499f6d347bb3
        dep/GUM_podcast_brave.conllu: af1a28d38709f8448492361b10ca7c35ae9110215e00c02fca8087def0ff1fa2
        dep/GUM_podcast_collaboration.conllu: 27f67aa4e5dd37e0b5d3ebca96d1ce512d0fd6fe9b4e2bfeeaecb400b9b07b63
        dep/GUM_podcast_llms.conllu: 1fdf8ce2842c66b0ac2167505e074abf38fbf5a43d3c5428abae9279473b0199
        dep/GUM_podcast_movie.conllu: e59c17ede452483da45526f1c80e5df518e6dc65a5c65f6f50500f40e7756b05
        dep/GUM_podcast_multitasking.conllu: bd4c81c16f99ed8e804bde08485727607dfd45280aaab03d8625a4ae7aa8a017
        dep/GUM_podcast_pandemic.conllu: c33fbcdb4ade20ca3645d3176595f90fd26851b667fe98aea751232a61b2581b
        dep/GUM_podcast_wrestling.conllu: 1a12076d92bda2095b6188b91e36d1f89e883af95a29063d63c292ef8c1c662c
        dep/GUM_speech_albania.conllu: ab6f69ff4a123230ccdff3ebb51366d77e84e3c513e65083c1f3b0804282bea1
        dep/GUM_speech_austria.conllu: 1fab166ceb592aeabc39a1fb56a8844f9462862e68d7ef6e1a39fe9e747c47e6
        dep/GUM_speech_data.conllu: df3956b54523137ede796fe9c62257e0761498ce7303b7c84f7f2d14e85867a6
        dep/GUM_speech_destiny.conllu: 48dddc135630145ea30566b8e83f712d7562658b0d480b0576d3c274ba523f49
        dep/GUM_speech_floyd.conllu: 889d04eb1fcda6b3d974aa23176bf39eb20934998c5d464dda6776ea7ce7df3d
        dep/GUM_speech_humanitarian.conllu: 598cbe6546c1744651efe50146d79481564787c7e5a590de315c182f0726c722
        dep/GUM_speech_impeachment.conllu: 2a45bdef838c759898e6e45eb95f93ec530574f2e8b195ad9e29f0ff7db2462f
        dep/GUM_speech_inauguration.conllu: 8d7e2192f2c180d0900ade7bf00690eab0cae6039fe661622c1d615ec426a2a9
        dep/GUM_speech_maiden.conllu: f787b98f7e698ef8f9fbaa09957976792a87dd4f5623da08c973184fba52e53f
        dep/GUM_speech_newzealand.conllu: ac598df5820fd157ac1109c0db24b0a4f36cdcd1ade417897b5f98480793a440
        dep/GUM_speech_nixon.conllu: dc01172cd45b590fc2441a6369ffb223d8d7e489156dee5a4826f299c79d65df
        dep/GUM_speech_remarks.conllu: c40a1450145599aef77ccb9e7c21f79cb8ef70172040debfe4d64414d077b3fe
        dep/GUM_speech_school.conllu: 9236c41191b87cd2e267ca95e81ae98e9dbb18dc79e9d70f6a64ad7d97eddd67
        dep/GUM_speech_telescope.conllu: 04448b50aeccd5efcc198ff7b1ded7d1872cd3e8474db9cfbd87de9d0fc5e03c
        dep/GUM_speech_trump.conllu: 65f5a9cf0706842ec03f1ccf387eed22d078626b3063060eaca23f971e9e88e6
        dep/GUM_textbook_alamo.conllu: 37629e8ffe8e1fee93d74c64e547ea52fcf2cc7c10402437663627285fb425ac
        dep/GUM_textbook_anthropology.conllu: 1a102418364b53a7848b6668a5ebbaf53539625e031ac7a469f30fe6f2f96d38
        dep/GUM_textbook_artwork.conllu: e62304ddfd4292e937bcdf1e601a20d02edde6f70b31cbea063a974cd44b385e
        dep/GUM_textbook_chemistry.conllu: 3f7b1bb02aaf2430e402571ac9457fe2c0bfc3e2c1c8b093d545709ac04bcdd7
        dep/GUM_textbook_cognition.conllu: 73761fd664af82f9b8d9e50b716e83f53336aeb54371991382304eda875ddc73
        dep/GUM_textbook_entrepreneurship.conllu: b67ee2ea0037b8f7cd61fd96da6a0ecb6448fe90b19e38263ebc964ce030b272
        dep/GUM_textbook_evoethics.conllu: 50fed6174002a30973a47a9a492b3eac97a96da6a6c368a49b4dd974142e08b1
        dep/GUM_textbook_governments.conllu: dc98a70feaf0aecfdaa240526ae062ad335cb900035300ff1bd98925eb681141
        dep/GUM_textbook_grit.conllu: 41dc5470a12a4ef70034d045b70acbc5c4b02fc4c3a0130cdd12fac57dc72440
        dep/GUM_textbook_history.conllu: 153c9c077b44a51bbf96ec3e4ac6e412e4e35ccfe3a2be0001754bc01efcf453
        dep/GUM_textbook_labor.conllu: 32f051d6265d7cd4357a3547b7d7e128e2145e1e561f39e699a9eee5c63390d2
        dep/GUM_textbook_sociology.conllu: 8f7aeba471eb2fa557739c3eaed948403bbe7a962200aa0273ef964acdd67d5a
        dep/GUM_textbook_spacetime.conllu: a8d0aabeb841d1ea6b371762c1a02a45b7d90744da3fe21f08d32a672381f2d8
        dep/GUM_textbook_stats.conllu: 7ee5b263e69315b2e2886200ac96216dacec7dadce09c73b723d1175a663a1c9
        dep/GUM_textbook_union.conllu: e8d3931d5170668c2ff799b971182091a97a3af93d984d64174d921bb834e19e
        dep/GUM_vlog_appearance.conllu: bcf0f348e2c104bec160fea9f4d6963a230c41be9ee59e2a6f10e1115ed5c01f
        dep/GUM_vlog_college.conllu: 2c91c49be34bd2d732d03f395897bb901bc402b6be8764c2ce3574041d0a51e5
        dep/GUM_vlog_covid.conllu: 12a6cb512534bb873f2ec995002f3a5820da586762663ae566e144d734ab5141
        dep/GUM_vlog_exams.conllu: a8fae5dd795850e29f9a36d803aa46c4260a56f3aa06cef115ecb636ce0a541e
        dep/GUM_vlog_hair.conllu: ad17f08ca2768d1f6b32e041399be41aa6b27f2a00606a569afd568c523bd94d
        dep/GUM_vlog_hiking.conllu: 78fac7e27a0782b7aaf1a806617578589d2027c69333eda22d3957e842ab2648
        dep/GUM_vlog_lipstick.conllu: 455817eb826a1e01af9d4811dbe1fcb9669a3bcf1898ddf8b28568d253d944f1
        dep/GUM_vlog_london.conllu: f53aa2a0b1091e444270c80814fef4893ce6f2bc270d1cd1fe7e9cb29d81fd53
        dep/GUM_vlog_mermaid.conllu: 712d65bc15244a2c5b5002fa877ff0f77d1b6935b9be5b846508933672a31b65
        dep/GUM_vlog_pizzeria.conllu: 3f33488c14e6f618614ed0bce80041a9d594265e8a1ff8c96faedc0aaa067aa1
        dep/GUM_vlog_portland.conllu: 8617c18c4327ecd40734bf51d3d7646fbac479542d55c6250752b623f8089933
        dep/GUM_vlog_pregnant.conllu: 872baf914ca49004efc542be8e04319f0027f8d9e9047de24ddde329542d99f3
        dep/GUM_vlog_radiology.conllu: b31c0fbb9139419e659cc0f9b6b75e658430b270d81f7beba3be7e3b40dcf376
        dep/GUM_vlog_studying.conllu: 64990bb93ce8420c61ade62095d40fed1284a4852dc93bf6626d49e58876c665
        dep/GUM_vlog_wine.conllu: 419ef848a7c745427bae063a349e4254bc4428ecba0e0f941d0f9d559624bc54
        dep/GUM_voyage_athens.conllu: 0f05073e31ed9d73ed7383ab8165b91e16c7079ffbf61bd577e7a1738aed9ece
        dep/GUM_voyage_chatham.conllu: 7e56c5c0be631fe11bb21a96ab959e4558d652096cff0de25f6f2c44130e33b2
        dep/GUM_voyage_cleveland.conllu: 9af8dea833b9036758cba202e5c289e5c916037af738b2d874a8bfa4fb2a8701
        dep/GUM_voyage_coron.conllu: 8afaf7cd74444728880ee55b38dcbb141cd6039f2bec41ed55ffcd7cd84ecb08
        dep/GUM_voyage_cuba.conllu: b71fe38a36d1eb1ee76029c8625c82bcadbb0b663d1f4c69b2397c3cd2726543
        dep/GUM_voyage_fortlee.conllu: 6231a7da6998d254ba55081cd3c52564dd7d5351ee7852d84d11e6f67a201e66
        dep/GUM_voyage_guadeloupe.conllu: a5537132c3bf07c6f0b951714873c78fa55c83fa4f046428f56d44c64084046b
        dep/GUM_voyage_isfahan.conllu: 63e989392354b4fcd8dab0a0dff02b6a78b53a0a655c32f4f695337b94f1c080
        dep/GUM_voyage_lodz.conllu: d81d1bb0d7fd1882560f0bce54ee26e194406f200e89508a02def0fccdfe7260
        dep/GUM_voyage_merida.conllu: 4bef0cdeb3b347eb5e8e2d1f54ac1005109a1b0dda459c1f45d7597b2592fbd6
        dep/GUM_voyage_oakland.conllu: a2a4728ba93559a241d3d7085de71c22df7861d639c898a621236c5ce392513a
        dep/GUM_voyage_phoenix.conllu: ea5258d54dd7bfcb2c8d998b427b24ebd1c47e6b3ca534ffa09c95133869dcba
        dep/GUM_voyage_socotra.conllu: 21eb53bc7c506c541c81b795a1ac2c9185a9e28c4b5e47d0842bd982a4465cbb
        dep/GUM_voyage_sydfynske.conllu: 7339e5c9aa00b488dc15e8c01548931cfbfce9a62c5a948b535c203ac55affa5
        dep/GUM_voyage_thailand.conllu: 8508118b0b6cabe3e4d3a781047650296ec526fa7b1c1493b3f538eb5b248f9c
        dep/GUM_voyage_tulsa.conllu: 1a30abe1a1d20a7b07aae2c5080f484330ed1b6aa399724e169ebe30529a7953
        dep/GUM_voyage_vavau.conllu: ae8b7c2bc1e342a4e7282b68a4129d19a110f342fedb0dadcdee7769729c1ce5
        dep/GUM_voyage_york.conllu: 26227a3dd6fd8152928bfc3150b8d9392930b2f118d9e70e55bad92235600939
        dep/GUM_whow_arrogant.conllu: 2379b91dac27704a627127f49bf5e1a82e76dceeaf37d811f223cce4c3058cd1
        dep/GUM_whow_ballet.conllu: ab684e679c3eec82c0297b68dbdb306ca1b3d06faafcc09464ada0fbfc7a2940
        dep/GUM_whow_basil.conllu: 50d3a82791e3c239d922992d78213f19c37135b9cd2d7814cc394c025f9ebc3c
        dep/GUM_whow_cactus.conllu: c7487b1f2d79f20aa2ac1db008dca6554bf984bdde956e573f4259c4caafc66f
        dep/GUM_whow_chicken.conllu: 7b8d5241f708c0ee0c1a5d42e126307338e3b4d2bef740e4b398bdafb632fa68
        dep/GUM_whow_cupcakes.conllu: 8ba82c615c9398cdd2e43e6d8faa83176754daf43cb71f5a0893a0b337404ea9
        dep/GUM_whow_elevator.conllu: f90fc73228d171b07bbd1da2e2787a325ee40fb72bf7b88c14f5840910b8f399
        dep/GUM_whow_flirt.conllu: 7b5b9274cb453d129b024410d620860e5397e97e04084dff82f2d55787534de2
        dep/GUM_whow_glowstick.conllu: 086c207b86093a148783ed6b787ef2030edaf51d89ec0fd09388faec5eeb2dcb
        dep/GUM_whow_joke.conllu: efdfcbb77b2310ec70a99d8e47d7e8804f6570d7651404092fe4832151524ecd
        dep/GUM_whow_languages.conllu: 2461bdf81b64d81397b9d7db8bf0dcb2a43238b968361e9d8d9dfab8b3230960
        dep/GUM_whow_mice.conllu: e0a79877cf43572790ea8409bdb209429db746e59dd3799bc308409bf5a2a83c
        dep/GUM_whow_overalls.conllu: fde74631287583799aa4beb99753420d442845e8b65eaa8e4baa283fc2b84868
        dep/GUM_whow_packing.conllu: d45a457d6b33be660131c2745eac302e70a88c69ce9d27ea240049d2077bc734
        dep/GUM_whow_parachute.conllu: c0a3cffa9ea33287c26945d61afdee5c5e5f9e09d4a266325104eed04e7fda35
        dep/GUM_whow_procrastinating.conllu: 5d96981835dd657f745dd0ac9fd248b6ee271179d1729abf8b3ac1795ae93316
        dep/GUM_whow_quidditch.conllu: 28fda3c33a2966502d0331823b63bc8f549a9d5e408fae26e61ddd65fe3f4e0f
        dep/GUM_whow_quinoa.conllu: 7ce8fdecfbf87a6bde2249821e4b9e64b09b3ea2b4b44e72441d3ea90f83b70e
        dep/GUM_whow_skittles.conllu: 7364ceddaf05d18f70e38b417d229707e0e0e466f1b29cff92b885c41c385ac5
        splits.md: 957bad1a952eefbccd5b4807e1fc90a82ceadbbbe3a8f7de371d68883a1b40a6

qurana:
  language: ar
  texts: the Quran
  description: >-
    QurAna is the Classical Arabic of the Quran with treebank syntax, not a parser's; unlike ACE news its mentions
    are mostly pronouns, and nouns are marked only where they are antecedents, which flatters any resolver.
  licence: QurAna GPL, verbatim copies only; quran-data.xml CC BY; the Quranic Treebank MIT
  credit: >-
    Sharaf and Atwell (2012) and TextMiningTheQuran.com for QurAna; Tanzil.info for quran-data.xml;
    NoorBayan for the Quranic Treebank
  split: >-
    A document is a ruku. Suras whose number divides by 10 are the blind test. Of the other Meccan and Medinan
    documents, the last quarter of each in the order of revelation, then verse, is the devtest.
  origins:
    karimouda/qurananalysis:
      commit: 7faf65fdedc85d6bcb3f6d29d46786c2febcd5e4
      files:
        data/quran-data.xml: 0640f2ede4cbfa6aab5b0109f72206615ebf8f5b812030fbf941ad4424f9bfd9
        data/quran-pron/concepts.xml: 2616a1741333b4618d333e1c484304647308a5792f9813d9c416aabd76d2d743
        data/quran-pron/pronxml-1.xml: f6b4aa095822fa22f4d2461df351cea64f58c690625672495b25ebf973769813
        data/quran-pron/pronxml-10.xml: 290a9313125f60d299c523fbc88dfed8edffaa69b8b6732283a972cb8b8ab587
        data/quran-pron/pronxml-100.xml: 6f191ed21ddf2acb0cedc9f4808ae6c5f09efedec6a4d1394eae7e54cffa344c
        data/quran-pron/pronxml-101.xml: 4ab97e9f8c2c1701785d136c614f473d63387df717f9685f70585267f5444fd9
        data/quran-pron/pronxml-102.xml: 17a6059829739ec5d9befdd447f1b2f813af88ebf5142da05bf48a02d5189e78
        data/quran-pron/pronxml-103.xml: 45228adbb669b708d4628356a86d2597f24a7fa29ed576e517724ab991234d9a
        data/quran-pron/pronxml-104.xml: 7f9f35c7a1bf4a37d67d4ef94734d8fbaa7efff5eb176c1222e678106031a39a
        data/quran-pron/pronxml-105.xml: 1a29edd47d5b3c1be334e8b5bf34a3e596f17464fd247a8f7edcc1ecbd8c5a64
        data/quran-pron/pronxml-106.xml: 9b427e1c486619e020396ce884e9495d49b69e1a4e45ccfa8e382063dc3baa04
        data/quran-pron/pronxml-107.xml: c54c44ddcc812cc8dfff2f1e971efc8abc4ec0bfd49182c2560fd174ad43a8dc
        data/quran-pron/pronxml-108.xml: 33568a67070b8704da6896efc47f194b8474a7361722288d645f7b9db8ace91b
        data/quran-pron/pronxml-109.xml: febd20d732418dc0fe9b9e34773feb5c6d445af873d7622c69a72b391c065adf
        data/quran-pron/pronxml-11.xml: 9a8de786e22f5cc40289d5c2ffe5a7d3cc17f69b9ca9452cc43033e238eab5a9
        data/quran-pron/pronxml-110.xml: 320af2311378cd90ccde0eff111a456f1beba2ce1f1a8af83f7ade9c99c29af3
        data/quran-pron/pronxml-111.xml: 661e59f509c7d31a8720f081ee28268000bb11674d14d67afcb3639eb4b0e89a
        data/quran-pron/pronxml-112.xml: 8fc89570438783be91967f03c663487a04a919d6f2e29b9ec79533e854293cb7
        data/quran-pron/pronxml-113.xml: 677bcf845535dd052af5af1a51bc33643438a09ee0c4273f5ab9f9212887b3f6
        data/quran-pron/pronxml-114.xml: 624a8a49da3dfa319cc7433676f751c4a1c36fc0c76260e01fbbee4145be005a
        data/quran-pron/pronxml-12.xml: f67e4b442c5e41bbf1e04d1dfeba99f4089e20121f12c01ae8a1587a384c4cb3
        data/quran-pron/pronxml-13.xml: bb3df61642a9512ecd215e4c41daaba1aa7e2f84dc2edaf5272199bf1edab19c
        data/quran-pron/pronxml-14.xml: 260a05dcc91df61923ff3f70b007264527167f44bd0356b200d980c773f53142
        data/quran-pron/pronxml-15.xml: 9fed6c395cf0e5217eb37fc4b35e72878cb34c1a71a097dfe3d0302163fbd437
        data/quran-pron/pronxml-16.xml: 811ca81edeac6878a773bd7a05cd2d74a3fb836207c66cc89d090fb6442a74c1
        data/quran-pron/pronxml-17.xml: 4d1e2b12a553400f789b1dd9097e945e850d7a1dbb7454a1303243ed691498e7
        data/quran-pron/pronxml-18.xml: f92b2828e85d6c944a77901e4b5b003844a400f8c66cd63ad1e8790a98affbae
        data/quran-pron/pronxml-19.xml: bef556f0e4d6646657d53e9a53a3641c532fd8f22a7646ef7052ebe99b42a61d
        data/quran-pron/pronxml-2.xml: 8cb5d1f3d219e3febf7fe689f0ef2032bf51696efdc442bf3b875a4159d70f0a
        data/quran-pron/pronxml-20.xml: 4eccbbc942de52fbec26495c3261fa5261c50d72e43eb3f10d6ee8e78b9148ad
        data/quran-pron/pronxml-21.xml: 915155e62042adaa5a540a8bd1da44575d23df7dff34a1979a236168baa91b84
        data/quran-pron/pronxml-22.xml: d0c52ca76e953ddc90f23befb7a5487c44f3270d66a9c97fff337182809a1381
        data/quran-pron/pronxml-23.xml: 7c8af40e88c26629a14d774b74aa82c0c272e99c6d641de2468bc6223243cc0c
        data/quran-pron/pronxml-24.xml: 78d96ffb3ba91bbda59d9772e96ec487f2094e689292c3571da9e0a1b241c223
        data/quran-pron/pronxml-25.xml: b29cca0dc5e33d03cdb5a33fbe6f03674ba15cf5b8958754cb814156fec74441
        data/quran-pron/pronxml-26.xml: d27b3d13f0cf13a4c73cfe5ae287e9f5338e03551b2941509888d0fe5081efdc
        data/quran-pron/pronxml-27.xml: 47bbcf72a545c14e0d7e3b0fe38562c750199d0e37ccc61995842415f1cba003
        data/quran-pron/pronxml-28.xml: 2708fc820fba7f20ef3a208db741801cc9cdd41508088c8cc28dc55dd811282d
        data/quran-pron/pronxml-29.xml: 548dbf2bcd6993d873acc8a63f178575b70ec57297f2073bbec25f6d18d257de
        data/quran-pron/pronxml-3.xml: 0d5f4bf4a3074d62974e0ee705938d4bfb1337399c28d197e2d396f340421231
        data/quran-pron/pronxml-30.xml: 9577d7bcc1162aeba59d2b5bc6aeb2596e0e29794da2061d54d35e99ee2a4d5e
        data/quran-pron/pronxml-31.xml: 5f36f7bc254650d5551c0786be0bf23aeaa61178cf76cce2ae1c6e7fe468056a
        data/quran-pron/pronxml-32.xml: 932ac601594d3338202759f39754c98354c81a17cca2da508b4be92adbc22b01
        data/quran-pron/pronxml-33.xml: ffe043d9abfc5b8cbf6591f6aee8682b48695583dd8c152f40d6bad6f58ff2fb
        data/quran-pron/pronxml-34.xml: 7cd97aad6d2d21abbabd30e0f4a7ba1969716f87a2bdcde9eb1d389c85c3e19c
        data/quran-pron/pronxml-35.xml: a2c617924a4fbea74bd374d9b7c4d7a548b5955d5c685449ec12ddbef8732db8
        data/quran-pron/pronxml-36.xml: c0b55a847ef4f0013ab619d64783e7e56928a52430f0489117df862b134bb123
        data/quran-pron/pronxml-37.xml: f35150261078899e49343248c5a90375df8f120a24391673a250107090a1e8c2
        data/quran-pron/pronxml-38.xml: 8f65eaad3b4d7afd1c2a4184d3bc9300af5e66106fca62d59ec399ff4294098d
        data/quran-pron/pronxml-39.xml: 81c238ca1111d1783ee31490e39b76754de9c1a2be9632afd29eacdc2e9154c6
        data/quran-pron/pronxml-4.xml: fe29f13457506bf51a183d9ef2af2a4a6901b2833b1a357ae8e3a1ae6255ba0d
        data/quran-pron/pronxml-40.xml: baaa04d64e5c125fb87b76b18847d52ff6e0ef107663a0f066b74e3a3666a04d
        data/quran-pron/pronxml-41.xml: 4d9734a39c5f09dd70f021a39991ff59ac6bc119fb27aedd00abca20224101d1
        data/quran-pron/pronxml-42.xml: d6faadef730ab076ef557b7de6eb0af1e7b7f7d65e535dfc40d03deb896b229c
        data/quran-pron/pronxml-43.xml: c14f5fc516737011fb650f8fefa120eee4211187a7eda5ec524d2917fd6c38e5
        data/quran-pron/pronxml-44.xml: a46ed61b71939796405dae3f39bedcb2f81cfeb707f45c625b6d977d32177e5e
        data/quran-pron/pronxml-45.xml: 96ebd056105c9352f274f6bcc6cb3605a18363ee89764607cf997bf0493dd888
        data/quran-pron/pronxml-46.xml: 8a8acb854f0581fb7b35c32d0ffb52b6957b3da6e4a902230f0bd28380a08be0
        data/quran-pron/pronxml-47.xml: ce34a859bdaa623d5ae0f57685bc5b040c6ff94fdbb57ec3125e025fc8ce0b11
        data/quran-pron/pronxml-48.xml: 613265df4d0acc5fc76df8ab3e3b27c1b3a47b23bb75b4c55932c08405cc6d87
        data/quran-pron/pronxml-49.xml: 0f85e171b32bface30937047650478d353825184a2cf506acc85d178433af0e3
        data/quran-pron/pronxml-5.xml: 58c08631c0d8784e7b5b7a78e6aec3ae758178a1b723756bf414e65ae5560314
        data/quran-pron/pronxml-50.xml: 0c0721afb4836fed0b5a3a8450599386ee4cb9caddb227bf42f4f9e513a46879
        data/quran-pron/pronxml-51.xml: a37fe251a87d4324ab89c1655b246151750de677fb8a38f42df3595ebb0ee90f
        data/quran-pron/pronxml-52.xml: 5e285becd9a9a6b21a6b8904c0f9bea07808f56c61536e04cbdcddabefb01221
        data/quran-pron/pronxml-53.xml: 79753fd6866642fc183d15072bacbf8949403d56bf77f81b22f70146b12032d0
        data/quran-pron/pronxml-54.xml: 562833c49fbb38d12ea2ffacb9dc4d4662b21cccc19b09b5c06d58ab86f23557
        data/quran-pron/pronxml-55.xml: 802d74608a833e5098064e45f50aed2e4f3d7d2eb2f204eda31a257492680b57
        data/quran-pron/pronxml-56.xml: da48b013b286d0ff435aece9626dad4869af6325a9c8bd4469a07b5ea1614a38
        data/quran-pron/pronxml-57.xml: 0eaa132543f888b838b49693ba4af99eddc79d415ba94e5a3f82e8fb166e8659
        data/quran-pron/pronxml-58.xml: 0d4c20eecd8964dbed9fd272361615843b906eca2d94efa4cc82270ec85e598f
        data/quran-pron/pronxml-59.xml: bfccfa6072cdad4e1e150c52c1c629cbb90a9ee0c5001618850374cc70439be9
        data/quran-pron/pronxml-6.xml: a9908906e5b0e0c046219919fe2f2c2caba0ed0755711a956a2934732fec2212
        data/quran-pron/pronxml-60.xml: ab6ecef779fa9b50d63aae1e525af835225cb9c106f6e57b05f77c413eaefa5e
        data/quran-pron/pronxml-61.xml: acb28ba5346b0bc8d809f3105d859262d526bf881e0957ba0be65ede7895993d
        data/quran-pron/pronxml-62.xml: 6842beaf484f576a8d1528c3262d0cbb4203d51e4cb095aff9ae3feec43c0e03
        data/quran-pron/pronxml-63.xml: 4520d8359fd3d510bc99571b773bfe7f014144123822121b687a1bb2e5a395b2
        data/quran-pron/pronxml-64.xml: 3bbb316807d9e2404e9d468e7a3786ae84b622ee9976074aab65f8e75ca29251
        data/quran-pron/pronxml-65.xml: 05e1b106285cde0cf122614ab6cd4070f7dd1861d69c1a9dd9df6cc79d9ba867
        data/quran-pron/pronxml-66.xml: be254585e28b6857814ea6f336ab53645e6a6a49eece2950de12a282873d37f9
        data/quran-pron/pronxml-67.xml: 9e022abb9bed536262a5cb95fb61822912c6c27ab4ac093932e1644f9f980c7f
        data/quran-pron/pronxml-68.xml: 9c6c67edb5e2307cf7e390a482e5229c32ac96da6fc5db5b279139e20d221a11
        data/quran-pron/pronxml-69.xml: 06ab1a6b040161307764cf36cc98f1574421e43e68917e29662d04f04f0d9b4c
        data/quran-pron/pronxml-7.xml: 8d713ab2d5c0522aa6e79305c805ccd4f0484fb210b2e5bbb2ea5218cf2a7dd8
        data/quran-pron/pronxml-70.xml: 61e1fe2849bb766838599a411ec8ad41d786ff9d07ac26c833aabcef5602246a
        data/quran-pron/pronxml-71.xml: 273dd5aa9d85d571a07ad14836fa1026a80811551c2fc3abbf9b858f9b556440
        data/quran-pron/pronxml-72.xml: 04d49ea8f5159d5e7dabcfa47058e3ec16bfee03cff0a29e06f677b1fac49ae6
        data/quran-pron/pronxml-73.xml: 5b73a2b7aa5ad10b46b4a3cc04bdc1778239b3d1f5bd7cef0805fc5f175d6a42
        data/quran-pron/pronxml-74.xml: 1c1f8428eaf60b232c3b103b8e4a5c6fbfc03afc30453c34d35eaf36e8b1ec90
        data/quran-pron/pronxml-75.xml: 66a8738eca3d23c9687f14c681dfb25137fda17bc5991db26516760fe0e70e6d
        data/quran-pron/pronxml-76.xml: 44b54cb68e77ecc591121c72bf9fce2ff42e14bd8ef442f5c25e881c2fa695ba
        data/quran-pron/pronxml-77.xml: 7df0cd78ec6a7962098a76016b8dc30e6b8c49f0377d46bcf5f8f9e09e658516
        data/quran-pron/pronxml-78.xml: c7c10f3ff1e4d5ec7143012b439bc97286438e25cc7d97849243521f01d7370a
        data/quran-pron/pronxml-79.xml: d7e3aac86869653a80b41c119179c5a98f5d849454a3605d53491fbe56d41e5a
        data/quran-pron/pronxml-8.xml: 89a342c0f0106df0a9676b199b8aa7a35269510d0725cc3226ea5175dd617504
        data/quran-pron/pronxml-80.xml: 569ef393f03641d9274c3b0aa946ed3d131d5e5a391455801e7444c8813dbc16
        data/quran-pron/pronxml-81.xml: 410733b4a67f16e4b0b7ff44103ef1677b98d8cdb1d5d02c3d38627e37579ba4
        data/quran-pron/pronxml-82.xml: 46486da31870c0940963fcc71e7793644ce46dc2963a7f1777de850f684e4a45
        data/quran-pron/pronxml-83.xml: 9aa3074f501dff0ee91d5bbaf9a83670b0bf9b3d295b194e93aa0c25b320c8f2
        data/quran-pron/pronxml-84.xml: ee0d5b456a22c9191fcdf4e0bc026522390f7cb90ff1f0268ac2bc3c41d83471
        data/quran-pron/pronxml-85.xml: 0cac287b505ec61fd5c853f707d1d0e870d259c80f6ac6d0b35d1ce98d8abc10
        data/quran-pron/pronxml-86.xml: 1568c1a62bc5414db685bf3ae7a9cc0b64d2a2bbb19aa6ae53934d33a44d13ab
        data/quran-pron/pronxml-87.xml: 01cdde2799dff3b8244ced31c9155427e35f3c4e299a060825eef55160f344d9
        data/quran-pron/pronxml-88.xml: 0ba842147dfa378b719ff6bd8794b87ac31d11dbcc7e12765e44fcc5448b920a
        data/quran-pron/pronxml-89.xml: 02c1abee6bd47aff7c1092b5d0840622270abc0f6386518561b578496371b77d
        data/quran-pron/pronxml-9.xml: 3d787ca1e64b9c2cf4acb5fc454420105f526bed8b86dded5d64cc07e87ab316
        data/quran-pron/pronxml-90.xml: a6fd6de28fe7de8e7e49b7f5c7833cae449dbd031bf23037a4c313c74284288c
        data/quran-pron/pronxml-91.xml: 4a6b0aba687e571e5f0d62579f7f92ea88644d991850d8698c001177644d8b32
        data/quran-pron/pronxml-92.xml: 8b27b0ebed9cb1ca5bbe67762b1778ff07f6658d3aad7afef82f9668d01bef7e
        data/quran-pron/pronxml-93.xml: 479d163123b65f211d77d1fbad84f22fb3c42917843cd15d49461f9b566e02ab
        data/quran-pron/pronxml-94.xml: e8b041f4ec00c589bea86a022c86b6e8c478d021c2d3ba21c156582517fc5895
        data/quran-pron/pronxml-95.xml: 6ab6e87c40a83380036c1c6050b122ac6c8d6e1c1f9e7866da2e2c5963790c1e
        data/quran-pron/pronxml-96.xml: f2ad4de6d16d20d4e7a692b4acbcb7578c3f7ff37db53e0bdd52b8610765a2fa
        data/quran-pron/pronxml-97.xml: 9ab41fb9d3b8f35e9a2ea3b46dc6de4884586ba83ad982489a1d4cbf61741e3c
        data/quran-pron/pronxml-98.xml: ab41596b503395e380149702ed57e2bcf7ca436659c866163d66e344b0a7ed03
        data/quran-pron/pronxml-99.xml: 6e30fec498ebcfae5b8c2bf34c7db61c16bb012d8b55536775e6aef856f8f90d
    NoorBayan/Quranic:
      commit: 828b33e8a4a05fa9da24c9ad0759bb0073613ae3
      files:
        LICENSE: 67fecc5f5049dedccb8b2a27b5d589eae359e795fbe88b70d438a90bb1e33f9c
        README.md: 640b0f620805d1db8a3d8e3b5a2017632c1579e1f0a7c498efbd865b0ba5be08
        corpus/Quranic.rar: 5ad7bdda8bd67bedaa4fd30a4a118d7c588250b7055f43e85f91390ac2ba7813
        corpus/RelLabels.csv: dfd0e9bfd1ceb9b1858c6136f4960a4b9be7fcaeb950716507399928a31b1344
        corpus/pos.csv: 83ba9c9ec18279d30efb16c00622cc0a1e6b5ca6e24b1bbd31ae0b1755c03541

mmc:
  language: zh
  texts: television subtitles
  description: >-
    MMC is Chinese television subtitles with noisy annotation projected from English; unlike ACE news nearly half
    of its mentions are pronouns, mostly of the first and second person, and its devtest is small.
  licence: None stated
  notice: Its repository states no licence for the data, so check that your use is allowed.
  credit: Zheng, Xia, Yarmohammadi and Van Durme (2023), Multilingual Coreference Resolution in Multiparty Dialogue
  split: >-
    The test file is the blind test. In the dev file, the last quarter of each show by season, episode and scene
    is the devtest. Two episodes have scenes in both files; no scene is in both.
  origins:
    boyuanzheng010/mmc:
      commit: a7007d1d4556a3f4347a3d7b686f71d66bd1e2d9
      files:
        data_creation/data/conll_format/mmc_zh_corrected/dev.chinese.v4_gold_conll: bd7e4647b9431a1298c4c137fd6a6c755ab2f9f50767d85c2b0b7857e7c977dd
        data_creation/data/conll_format/mmc_zh_corrected/test.chinese.v4_gold_conll: 63ba5482d9a762a2484cfc3f912a7e887c4d575d4a5cc1fc2e747d5b62ec83b8

openboek:
  language: nl
  texts: novels
  description: >-
    OpenBoek is the openings of nine novels in Dutch, a language that the paper did not try, with a parser's trees;
    unlike ACE news its documents are few and very long.
  licence: CC BY 4.0
  credit: Van Cranenburgh and van Noord (2022), the OpenBoek corpus
  split: >-
    By year of publication. The three novels by Nescio are the blind test,
    and those by Couperus and Conan Doyle the devtest.
  origins:
    andreasvc/openboek:
      commit: 23f79692e336e073792cdf870341643c71335f4c
      files:
        README.md: 61cc49de30d9595c5a873a8df9f76ae59bef76895cd5e44d92ef3233a6a69411
        coref/ConanDoyle_SherlockHolmesDeAgraSchat.conll: 32226ee90f0d2de3ea8ca8c02c766e80bbff36c794a05cdfd22b7190333c0272
        coref/Couperus_ElineVere.conll: 52b44b9f9fe2b5cf6155942cb1c27ee1e7ce9721e3b41f55b2eb422ec61ea7d5
        coref/Hugo_DeEllendigen.conll: 466fd3380140670b1f25e264522468c5c4dd18f13b4468e4f293bb96e2fc7ab1
        coref/Multatuli_MaxHavelaar.conll: 5f06064ebd4c42b119e65c0ca325833fe0448b44075740c4ee33958bdaf73acb
        coref/Nescio_DeUitvreter.conll: cbb480fe614fa5e7f13f413009ec5912410da883a208290292b85ca24dd668f2
        coref/Nescio_Dichtertje.conll: 48aedcc045ab4b144037fe7ec45dc085b267ef3a1de7a42d6fdb1a011769b6b5
        coref/Nescio_Titaantjes.conll: b6bd6671f9deca097442635712d2d3d0d9570a3eab8feec2056416451111af65
        coref/Tolstoy_AnnaKarenina.conll: 2bb899ead795ca7de797a1f210735771cef174bad97eefdb3e843c04ca724b62
        coref/Verne_ReisOmDeWereld.conll: 487e7eb8acfd523827699658f1920afdc02ebcada3d241b76db8d752da30fb44

narc:
  language: "no"
  texts: newspapers
  description: >-
    NARC is Norwegian (Bokmål) newspaper text with singletons, and so the nearest to ACE in genre; but its trees are
    gold, and only the 65 documents whose sentences all lie in the treebank's dev and test files are used.
  licence: Annotations CC0; the texts belong to others
  notice: Its texts may not be redistributed (see its README.md and LICENSE_NDT.txt), so do not pass on a copy or a mirror.
  credit: >-
    Mæhlum et al. (2022), the Norwegian Anaphora Resolution Corpus; the National Library of Norway
    for the Norwegian Dependency Treebank, in NorNE's copy
  split: The last quarter of each newspaper by date, then name, is the devtest. There is no blind test.
  origins:
    ltgoslo/NARC:
      commit: 276950354ad2001b51a64e69f435f78d6644842a
      files:
        README.md: 335314ba95db19f77b084208025d4d6ed357da2788b64882ea3c7c68f98f67a6
        data/v1.0/annotation_bokmaal/ap~20050210-762251.ann: e5ea8bb8ee1b50deeb6ddcda66207677aa041ed241a902ce112b08cbbae395c3
        data/v1.0/annotation_bokmaal/ap~20050210-762251.txt: c26d77693481329352d26843142cb465495c206eabe73a53d9a689a390eec1d1
        data/v1.0/annotation_bokmaal/ap~20081210-1411542.ann: 4ce2cff370388916584cc73b86c5db47247ccf5de79ecf442004e5709e991c3a
        data/v1.0/annotation_bokmaal/ap~20081210-1411542.txt: f06820cfce5d2c8685b1d061e6aca5dce7c3737db8cb8aeba8decff424d4a9ea
        data/v1.0/annotation_bokmaal/ap~20081210-1546270.ann: 8d902c1157f4bd0e8478e7e2e9cda187fc486cd01619471b9aa3ed40c9e08b70
        data/v1.0/annotation_bokmaal/ap~20081210-1546270.txt: bfb855711e10d13d6d91b79f6c1e7f3fb7454c9ffae12196ee79268695dcc1a0
        data/v1.0/annotation_bokmaal/ap~20081210-1564010.ann: 7306afb1ceb77aff692a6007b0cbd76c9e6c8fecd6b7c5a4bcedfdaad32d0219
        data/v1.0/annotation_bokmaal/ap~20081210-1564010.txt: 62daabe64bb0aa089f90d33fa3df44642269094584ab2369a8a5121b80c9ea27
        data/v1.0/annotation_bokmaal/ap~20081210-1775472.ann: 6633ccffe24c85a0b6fbe4edfaa1ac4a229d8334de9a9207cf1ab0f1a8e1a295
        data/v1.0/annotation_bokmaal/ap~20081210-1775472.txt: d3f171db730288cc4a72070ba4879d2f7f9b5c2b343d6777f7af6e3af6239dde
        data/v1.0/annotation_bokmaal/ap~20081210-2445517.ann: 2c28cb97fb63c475cc45c9bdf20363bc95e1354df749f2e7f088bacc4cf79912
        data/v1.0/annotation_bokmaal/ap~20081210-2445517.txt: 634ecbe5589b1f2a008d33489041a2b998b60a854f2a38a848c6cf424560eeb4
        data/v1.0/annotation_bokmaal/ap~20090112-2862477.ann: dc245bea185e93fddce7cbf5f5ff7aeaa773ae70a39e3b68be38dc950733d97b
        data/v1.0/annotation_bokmaal/ap~20090112-2862477.txt: efd72bd51015b66d1a320b397d561abee3bdfb40ce5a4f13833ff9df098ae1ed
        data/v1.0/annotation_bokmaal/ap~20090114-2864162.ann: 69b052888aaad719a07030e7e825d662990da84c4ce01b83349135d7e7db0b42
        data/v1.0/annotation_bokmaal/ap~20090114-2864162.txt: 25f616ca12eb63c991d79e94360e80ab4fa5b843aceadf8cbe7aa5ef5f440112
        data/v1.0/annotation_bokmaal/ap~20090207-2908736.ann: df3fe0a4d5d15025f24dd0e214f22a48bd890e2544f1aeec8414ea3b6ae971f3
        data/v1.0/annotation_bokmaal/ap~20090207-2908736.txt: 93ce4c736a1761a59e1a99a13b920e620508c90a53d069e472f9aec143691955
        data/v1.0/annotation_bokmaal/ap~20090401-3008866.ann: 053c460ffb7e745a79beaa3a0a8511becf150d8a9b8c3cfa2622b22e99f892f3
        data/v1.0/annotation_bokmaal/ap~20090401-3008866.txt: 02b1f3a44c70316673f6ad34815a95fd5e003bb04e9ca0a8c4159af2c445ec5f
        data/v1.0/annotation_bokmaal/ap~20090401-3010501.ann: e213cd3df629b2373cae83665a94c3df9b66129cc788e1386ad9b7d5cc61ab33
        data/v1.0/annotation_bokmaal/ap~20090401-3010501.txt: 4b75da0c8ab799a38e8b73c74b6abdb0d01a5b20be90b23773af3da6d5f3b692
        data/v1.0/annotation_bokmaal/ap~20090402-3011985.ann: 8da412164313c28fad188cacc255879643732242031234a9f2d2c9572843d780
        data/v1.0/annotation_bokmaal/ap~20090402-3011985.txt: 1ea2a1fe77f65e37f6791d2d2b72884fc6fdde7bc93e96e64dcf12be3ed57a40
        data/v1.0/annotation_bokmaal/ap~20090517-3075570a.ann: e327c4c23066218ffed9d802b2f668437da307d4fd1755f0ca5dcab75a37ef47
        data/v1.0/annotation_bokmaal/ap~20090517-3075570a.txt: ae869bd545752d53e27d49cf06e7a1c461253eb11d3c89cce510b66dbe0c0c8b
        data/v1.0/annotation_bokmaal/ap~20090517-3075570b.ann: 670561fd6d986088ff2055b411db109a5a6c9f6448fc3ff6820007015555c1e2
        data/v1.0/annotation_bokmaal/ap~20090517-3075570b.txt: 328a3b64e173dec41b4eabbd6572bd280a6cad89dde4b09a4dd67b426f684924
        data/v1.0/annotation_bokmaal/ap~20090801-3196837.ann: 05ecc3707d690ec43355317e8452d99a6f5ca63a20c9e401133f3af20fd6d3fa
        data/v1.0/annotation_bokmaal/ap~20090801-3196837.txt: 772b2a10d89bceb0b583440631dfc89a4c439c5f697ab089834cd6436507b80f
        data/v1.0/annotation_bokmaal/ap~20090803-3199497.ann: 3c623d2b9d41042eeea133eda644ba091453ef4eca5121103b613827aad09461
        data/v1.0/annotation_bokmaal/ap~20090803-3199497.txt: fd6c9d442e2f64e5701d09acc51573a80e6918d9d2eb475e4f883bf14c2b5d49
        data/v1.0/annotation_bokmaal/ap~20090805-3202217.ann: 4000446869d0854550bee9c3110bf8dbb0bea111c2f7afdd47dd9b57d502fee3
        data/v1.0/annotation_bokmaal/ap~20090805-3202217.txt: ad91b39aff59a2c1bc0ef380af28c1c791c27b19d3448c6432e73b02a47c8498
        data/v1.0/annotation_bokmaal/ap~20090825-3233467.ann: 40a7874a4909e936f29eecb014d883e46f3ef218517481fe6bc1cb24eae7a900
        data/v1.0/annotation_bokmaal/ap~20090825-3233467.txt: 06b26d308c0e190e4a6a673343b813f6e1dbc27931aab56835ff6792250bd42c
        data/v1.0/annotation_bokmaal/ap~20090905-3252356.ann: 47edb13dd2aa953016a48dbc99b7b43360ba2f6df06491690f3a09db2764f05c
        data/v1.0/annotation_bokmaal/ap~20090905-3252356.txt: 160600ce435efe04a1bcad3b59e32dc1b12bd905308664a90416bf327577d77f
        data/v1.0/annotation_bokmaal/ap~20090911-3262518.ann: df8790f89404e2e2f60be2dabfba7e0739fdb7ea533c35ee1363e7fb77cd2ed6
        data/v1.0/annotation_bokmaal/ap~20090911-3262518.txt: 83012a837b86678ccf6836412e6b1f6ec4eb48633559ff7a7274253aa79b3b09
        data/v1.0/annotation_bokmaal/ap~20091022-3333021.ann: f24b2f25c3c3f5cece132fc29ca4169fda534eed2e9cc2d0272e38cfeb877d04
        data/v1.0/annotation_bokmaal/ap~20091022-3333021.txt: f9b34202091af1617b3cd99c4f9741f2621c538e0c5556d54acf16f1fe93a88e
        data/v1.0/annotation_bokmaal/bt~BT-20120405-2681286a.ann: 2dfae6836a37baa4e4ce820176df06f10e99ee21b133c73342a55382deff74d1
        data/v1.0/annotation_bokmaal/bt~BT-20120405-2681286a.txt: d818cc0c9bf140f051598b18297b43e739bbbbf8b1dafc8dfcc02763b0377927
        data/v1.0/annotation_bokmaal/bt~BT-20120405-2681286b.ann: d0bea4d32050e68473946922229742823582a982d386fdd690e7661c9933c487
        data/v1.0/annotation_bokmaal/bt~BT-20120405-2681286b.txt: 541166eccea5234f3cdbc0fa70982ded77032562563bf6fb2fd7a39d134cd445
        data/v1.0/annotation_bokmaal/bt~BT-20120916-2765289a.ann: d1ec739cc49bf6777cf67a99b52d3fef7d1669ce2cb91364930c9f9c5209d80b
        data/v1.0/annotation_bokmaal/bt~BT-20120916-2765289a.txt: 3dd5fb68f2b1a4e4c4482a659083509a8c9e5b279358e0c7cf57757aac779e8f
        data/v1.0/annotation_bokmaal/bt~BT-20120916-2765289b.ann: 432cbaf52d4439855c16ff6633eec76df4355e098236f0a6d7b8dcf4969ac9cc
        data/v1.0/annotation_bokmaal/bt~BT-20120916-2765289b.txt: ec4d6a0ccea74c8938af4c5c0432ca053eed9096f62719591034003c247d373a
        data/v1.0/annotation_bokmaal/bt~BT-20120916-2765289c.ann: ec29be0b2479593fde66da2d22ceac852322fa66e22cfd2f7ddcdc9a38480942
        data/v1.0/annotation_bokmaal/bt~BT-20120916-2765289c.txt: edc77b78ce278a8fe5750161c1a705e30e5096fde7396ec065da55674451b286
        data/v1.0/annotation_bokmaal/db~20081117-3745306.ann: 0a85daa7dbb5e5c8203b83a1fe9a8f32ea27c5b296f828d207e010f8cf0ab2f0
        data/v1.0/annotation_bokmaal/db~20081117-3745306.txt: a68a4e0fa97d5502af686562cc79b4f7ae4c355b8bcdb79dc7f56c5a7749d84b
        data/v1.0/annotation_bokmaal/db~20081118-3754590.ann: 34753bedcfd2c12b426d811852c9ec498aa4d42b581b380189539c3f21052860
        data/v1.0/annotation_bokmaal/db~20081118-3754590.txt: cbb41122ea45c41a5194b8f88b54f002a62105e499884e6185b65bcff436ba45
        data/v1.0/annotation_bokmaal/db~20081118-3758669.ann: 9744fc84942765ec2b4377d91d22776fcadfebb3f7472fe59f640fdf240dc8e8
        data/v1.0/annotation_bokmaal/db~20081118-3758669.txt: 3f94ae4bff2101b9b1ddfb8b33b60bbbcf8970cadf902f7769731b42f37a21be
        data/v1.0/annotation_bokmaal/db~20081118-3759012.ann: 1e9519b58cb308dc96e5e7cb5312f027a86a64f5098b9b97d3a830947e12da63
        data/v1.0/annotation_bokmaal/db~20081118-3759012.txt: 3f9cc4ff89bd31317e29b9647aa35f8b158db32e2b005f5f8f15a6ba3315c22b
        data/v1.0/annotation_bokmaal/db~20081128-3858534a.ann: 6aa0d3a55e3b681af2f879bd7a9d99557e0366fe6583cc6da1f7080623f0d2a1
        data/v1.0/annotation_bokmaal/db~20081128-3858534a.txt: fad1969da648af0c72efe6b1af80939ad0b2d01effc43f71e4cb8c5c270ff2e6
        data/v1.0/annotation_bokmaal/db~20081128-3858534b.ann: acda06bfdac2462c09c76af8c2a38e8d1d987f752d3571668ae608540fe3501f
        data/v1.0/annotation_bokmaal/db~20081128-3858534b.txt: 8c82c4f4cc3bdd2fc8a8c422bee5f551ac40c7e8006a530a66071ead8a46c0a6
        data/v1.0/annotation_bokmaal/db~20081128-3863665.ann: 3df23b4c77a591cfc574c81732d19fea2de6cf704c38d452445a90a218751a0f
        data/v1.0/annotation_bokmaal/db~20081128-3863665.txt: 1067b9ee64e66046327ee33e013f0fbed7c16ae7bf9d71c3f8c78fbd462fe6e9
        data/v1.0/annotation_bokmaal/db~20081202-3901555.ann: ba8d502ffde8e171e8bf6847a47e75d1ee9ea4affbf4d055515d6286b29cc057
        data/v1.0/annotation_bokmaal/db~20081202-3901555.txt: 3da900276bd4a2f265202325a1567c528bd042749339f5d35b2aab598800acba
        data/v1.0/annotation_bokmaal/db~20081206-3954583.ann: b1ccad2a3342ed63f73ed9e3dd9402307873dc36a1b519f97556712cad613f4c
        data/v1.0/annotation_bokmaal/db~20081206-3954583.txt: 0f4ecec65cc9196524353f91ca36dfeb6d61a3528938cd653277903ab0d06c3a
        data/v1.0/annotation_bokmaal/db~20081207-3958753.ann: 58413e935185a532b1af3d3d41ef22cda55e400245fb0ffaf74fe375b180790a
        data/v1.0/annotation_bokmaal/db~20081207-3958753.txt: 9bc68807c5eba59a3c5004d094a524a31d7445621b0e26c7ba19a01dd763a6fa
        data/v1.0/annotation_bokmaal/db~20081207-3959721.ann: 77164dfbea1210212581b2843900177359005c2dfafcca23e062dbd3dd4f7274
        data/v1.0/annotation_bokmaal/db~20081207-3959721.txt: 7373d41197287d9b622fce5b61fe796871ffa3fc7c7541659a0accd3d4d319cd
        data/v1.0/annotation_bokmaal/db~20081207-3959931.ann: df0b27bfd799b25a23a1cf1c13e682200875922b4e64c8a1ec23073c17cba7be
        data/v1.0/annotation_bokmaal/db~20081207-3959931.txt: 14076546e55f26b42c6dd2d54808b91bcaf9c7ac97d0f06a8598ec3a53c0604c
        data/v1.0/annotation_bokmaal/db~20081207-3960639.ann: 6734697699f5ad71a36aac90a32595da4175ee3a50e0f6157783d739b062f037
        data/v1.0/annotation_bokmaal/db~20081207-3960639.txt: 859176c69075bdf153d37dc856466026015b4c7b297582cd4de5211c2ef72a91
        data/v1.0/annotation_bokmaal/db~20081207-3961487.ann: 0cd5bd717d227acd445d3279d4d8b81075919a2bbfa7cc9e90c5e0bd3d8c3da7
        data/v1.0/annotation_bokmaal/db~20081207-3961487.txt: a0ed17a90a04b98606bcff82b9c28cba6b97a146f602681cf4f1d807f27885a6
        data/v1.0/annotation_bokmaal/db~20081207-3962178.ann: cf53587b461d8e6041c5539968bf78d1aedb3d735b3f6efb21c3123abb3a0eee
        data/v1.0/annotation_bokmaal/db~20081207-3962178.txt: c628291c8e362fac78d6db818de9a118af8273896399dafacdd53ad579ed622d
        data/v1.0/annotation_bokmaal/db~20081207-3963610.ann: b7325f4f1cdee5fb77fbfd6778a1062327da2444011683ee9eebc6de9ae51d10
        data/v1.0/annotation_bokmaal/db~20081207-3963610.txt: 1063e1221617a778cfef17a1c0371375b52942c28faeea86bbe8265ea4fa8218
        data/v1.0/annotation_bokmaal/db~20081207-3963722.ann: b81be1a9eb75adeaac3d4a3da0c62c3e0143d0628ebe244e869a0e624168e539
        data/v1.0/annotation_bokmaal/db~20081207-3963722.txt: 61f0195dab3366608a853cd07b50d5341522db88a3f6c3063a7bb86f88adf1d5
        data/v1.0/annotation_bokmaal/db~20081207-3964507.ann: 4b92a02c605a21580a8e8311caf74adb88fed10baa1ded7ccf2b5fd8cad5a4d3
        data/v1.0/annotation_bokmaal/db~20081207-3964507.txt: 3a5172194dfa9e826f0366e1246f7f3e9d4a7baffd943cd2a74eea58c89d14b4
        data/v1.0/annotation_bokmaal/kk~20110723-59093.ann: 33ca8df2b85c213fa5628e7c336f1dad9be2039d76beb629f53ef034a8a8a20a
        data/v1.0/annotation_bokmaal/kk~20110723-59093.txt: 076cdc945b2971b61a581103368b9504377792d9853afa30354ff07df00094f2
        data/v1.0/annotation_bokmaal/kk~20110820-59189.ann: a9aca4a2fe6cc587460ec9e1e392746f06edd244a491309a4800c3254211a5b6
        data/v1.0/annotation_bokmaal/kk~20110820-59189.txt: 0190c1c9548a162843395b6392a57865560dac25e2c14815eebd2e3149ed4a1f
        data/v1.0/annotation_bokmaal/kk~20110826-59215.ann: c713d2b90efcdd31f456ff085b75eb3a6f542e766da63779079d1b8b2b8ae8d1
        data/v1.0/annotation_bokmaal/kk~20110826-59215.txt: 6bd06f2e40d2ba1058cb93ac24f5265c8b951a88485b1352ecf351f23d19a707
        data/v1.0/annotation_bokmaal/kk~20110827-59218.ann: ca57eb30d44918c3e026cc4343cd79f44eb12975b6f67fcaebbee2856c39ee5e
        data/v1.0/annotation_bokmaal/kk~20110827-59218.txt: 518f7468674d7935957be1a2b35e5b2ed51707ff8d1f7fc62b7310b22fdc4faf
        data/v1.0/annotation_bokmaal/kk~20110829-59221.ann: f9c772a3fa07a89b16c793b616a468d2034a09ffb48cf3180b960e10251d057c
        data/v1.0/annotation_bokmaal/kk~20110829-59221.txt: 81127d5cbf6136fabb8fb14cc20c7bad8b34ec1406beeb37a057bcf889a08dc9
        data/v1.0/annotation_bokmaal/kk~20110829-59222.ann: 49b57a7eb18ff8c1346915977bc4aff18c15491b7ec868ced30b9eb18108a750
        data/v1.0/annotation_bokmaal/kk~20110829-59222.txt: c5b2b6923cd12580b382974fa60f187da45138bf139a4b824e150871c60fc7f0
        data/v1.0/annotation_bokmaal/spbm~20050822-508220301.ann: b1b30a148c105824c53d52033287f52178e987ef31d6370f658a8020603fa1f8
        data/v1.0/annotation_bokmaal/spbm~20050822-508220301.txt: f98db75a2106e55b77a044dac88d0bd5639e6ebe3a56e414dcca521c162095db
        data/v1.0/annotation_bokmaal/spbm~20050822-508220303.ann: 39a5238525f46cf918db6aaac539755c71c75e9d37de8517854638fe9328cf50
        data/v1.0/annotation_bokmaal/spbm~20050822-508220303.txt: 49d5f21a16777793fb2b7a1847db7c63f7661c4275cec06c7e01c7e3745b1913
        data/v1.0/annotation_bokmaal/spbm~20050822-508220304.ann: c758472a91abe6e43141dbff9c5c6abef902a9791d278f8c9a2f0f00b5e710ee
        data/v1.0/annotation_bokmaal/spbm~20050822-508220304.txt: dd1ea26473fcba264ab002de03b3fd75be1d87615d7506747bcaf975c826ad9a
        data/v1.0/annotation_bokmaal/spbm~20050822-508220308.ann: 6a3f47af921dad4c58f0cb5648870e466d9e0fdea89117147a579354c5d83b57
        data/v1.0/annotation_bokmaal/spbm~20050822-508220308.txt: 8100c590991788135e5c64106929311671a30548446a149eb2e9d3046d101c20
        data/v1.0/annotation_bokmaal/spbm~20050822-508220309.ann: e5b2745eae60fa45900fbcd777afb05a65a68b69ba4a7d6accf2d4ddb9bc0dff
        data/v1.0/annotation_bokmaal/spbm~20050822-508220309.txt: 653474d39c5ff00a938679bfe6094385cb4256d560f3e3fe03e023048b62883e
        data/v1.0/annotation_bokmaal/spbm~20050822-508220311.ann: a6dbe8b34e2f7b973e78074fadf13145e7a8b175842589b5e78b0c76d0a15a97
        data/v1.0/annotation_bokmaal/spbm~20050822-508220311.txt: 1c1cfaeb9903b5ca8c8d1b9bb13794239db0adb2777906cf8f58ca4fd0c9e805
        data/v1.0/annotation_bokmaal/spbm~20050822-508220313.ann: 914f6e1b25b52b8f17e458a7fcf728fb6da2f2f873cec50f0a523aaaa71645ad
        data/v1.0/annotation_bokmaal/spbm~20050822-508220313.txt: 44810ae2f348196e286dc076d6646c8f44d66084d66e92366dd60276129bec59
        data/v1.0/annotation_bokmaal/spbm~20050822-508220316.ann: 7db30d7ec90150d1ceb04507a79aa31ddabb77542bf1b2af1c97e6541046a643
        data/v1.0/annotation_bokmaal/spbm~20050822-508220316.txt: e77aa2a77c8e24c801f0fc66e2032f6b949921f357498c17cf88b8ab5d324963
        data/v1.0/annotation_bokmaal/spbm~20050822-508220317.ann: eab343dfb3db9b50b9b5c3c863f0c326d746b591173253cc36939ac547da6f77
        data/v1.0/annotation_bokmaal/spbm~20050822-508220317.txt: 5bd00f8811e9fe36f06fba2c739afe9863e3ec58f89a27e6d005ad59dc9ac607
        data/v1.0/annotation_bokmaal/spbm~20050822-508220318.ann: 77a2e3c66c4da6c081c0353d1381981415462d162cdd69f64fede2214c4425ec
        data/v1.0/annotation_bokmaal/spbm~20050822-508220318.txt: 7a07966e13f07df39c9f82ff7c01d3a46d583e87eee1ad7c339d4c6f12ba95eb
        data/v1.0/annotation_bokmaal/spbm~20050822-508220320.ann: 2186d0f541e8046319baf0bf72956cab43958a569563e2e0b22a9bc5b05ed423
        data/v1.0/annotation_bokmaal/spbm~20050822-508220320.txt: d05c0d8e971d4ae4eb49328c9eff435d2503b8047975e6eef79118555f19c614
        data/v1.0/annotation_bokmaal/spbm~20050822-508220321.ann: 2d43d9d4a8f8061533be9d2ae6e392a26e4ed737a9fa2912adf021bd6df73802
        data/v1.0/annotation_bokmaal/spbm~20050822-508220321.txt: 8f74751f7da99126b27ec3316ba3183a6e1864aa9d5342793ed0f42cc235dbbe
        data/v1.0/annotation_bokmaal/vg~VG-20121202-10056280.ann: 74be62b603e5ee0fafb98acfb090d969ac6e24b8e09b8ca19f37080dde1f63d5
        data/v1.0/annotation_bokmaal/vg~VG-20121202-10056280.txt: 58d586f76a4e0dc50b4e469646455daf2766058ee9a83fde2d13b0db2dfab22d
        data/v1.0/annotation_bokmaal/vg~VG-20121211-10071599.ann: bf20bc88bcb9ba20b92475d87a4aa79c82b9413840d0ad6bd0f491f8d497e30f
        data/v1.0/annotation_bokmaal/vg~VG-20121211-10071599.txt: 436c6e315f057d01cb6959276998558be1df0826676aab52366a05cab4d2be06
        data/v1.0/annotation_bokmaal/vg~VG-20121219-10048819.ann: f83036d983f97fdd588e9ecdb9fed9850e12501864d6053d83471ebb97625ebb
        data/v1.0/annotation_bokmaal/vg~VG-20121219-10048819.txt: 8a16fe1c5c25f8cebb3caef0c6749ff698faf6d9262c6c2af0cde9c83f4e68de
    ltgoslo/norne:
      commit: bd311de55b5a7fc1255aee7b088364f8271c2330
      files:
        LICENSE_NDT.txt: dedbcc1831a692872d22ec22da9e4416dc532abe3cb12a97e6b0a56a9e77232c
        ud/nob/no_bokmaal-ud-dev.conllu: dba752ca6dc0c628f7cf12e9131b2627be0dff082bd96311bafce40590c46f9c
        ud/nob/no_bokmaal-ud-test.conllu: ace6fa65758541333e6a64210fa8466145e024cbbab18a156e8757c8b21c103b

democrat:
  language: fr
  texts: fiction and news
  description: >-
    Democrat is French news, encyclopaedia articles and fiction with a parser's trees; unlike ACE news three long
    works of fiction hold 60% of its mentions, so intervals over documents are fragile, and "se" is never a mention.
  licence: CC BY-SA 4.0
  credit: Landragin (2016), the Democrat corpus, in Bruno Oberle's parsed adaptation (Wilkens et al. 2020)
  split: >-
    The dev and test files are pooled. Of the news, the encyclopaedia and the fiction, the last quarter of each
    by name is the devtest. There is no blind test.
  origins:
    boberle/coreference_databases:
      commit: e396e6fe353ddd6c9039294c13f1e86231cb39b1
      files:
        democrat_dem1921/README.md: 9f53e1b2992ae6a6580a65cdaaddc44da56abaf1593780708a0e486bde77c6fd
        democrat_dem1921/dem1921_sg.dev.conll: db2e41907ac0b198af4d7bd19773043201a47ad1025f6c3d908cbb7b818ae729
        democrat_dem1921/dem1921_sg.test.conll: 077dd7c1194d6e20e6407449e9aeb619614c67793b0969f1ee7f77391863af0e

korkor:
  language: hu
  texts: news and Wikipedia
  description: >-
    KorKor is Hungarian news and Wikipedia articles with a parser's unchecked trees; unlike ACE it has dropped
    pronouns as mentions, has no singletons, and marks only heads, so spans are derived from the trees.
  licence: &korkor-licence >-
    Annotations CC BY 4.0; the texts keep the licences of their sources, and Wikipedia's is share-alike (CC BY-SA)
  notice: &korkor-notice Its Wikipedia texts may be passed on only under their own share-alike licence.
  credit: &korkor-credit Vadász (2020, 2022), the KorKor pilot corpus
  split: &korkor-split >-
    The three folders are pooled. Of Global Voices and of Wikipedia, the last quarter of each by number
    is the devtest. There is no blind test.
  origins: &korkor-origins
    vadno/korkor_pilot:
      commit: 3f051e534b751c9af62b57cbc06d83bef3ba41d7
      files:
        LICENSE: 94d68dcd271b88cc97a783fe18ddb516ff4ce599550c1603af30e711f6c23998
        README.md: fc216dc7a11d2fccf2a8ee51e03d32c2fe1f180763a3c2ce3e3d61389766a05d
        korkor/xtsv/coreference_with_ud_dependency/dev/globv_27.tsv: f58f103608d8138267a089b3b73355e1db47b9bd95cbc41de90e9c6441c71054
        korkor/xtsv/coreference_with_ud_dependency/dev/globv_29.tsv: 858a685537c470413471619ab7fb33ceb03fa1028527c1679a0513464837e6d4
        korkor/xtsv/coreference_with_ud_dependency/dev/globv_32.tsv: 3f8c73f3e74ab44ee99197fc89d678067546a7f66ffc976f67c22ee8797a5f31
        korkor/xtsv/coreference_with_ud_dependency/dev/huwiki_52.tsv: 6462cabc1ed59a3f32f56413bcf4af5982cc5ae6227d790a1bf9b5c48cf2ccdc
        korkor/xtsv/coreference_with_ud_dependency/dev/huwiki_53.tsv: b936cb88c6e36ccd27c37b81b1379b1a7909138f5d5747c2ed53371e9c0e6e39
        korkor/xtsv/coreference_with_ud_dependency/dev/huwiki_56.tsv: d88a9986967780b7614ee80f177d3116cd052144f2ed23d2bdfe6ae3ece4df8f
        korkor/xtsv/coreference_with_ud_dependency/dev/huwiki_57.tsv: 0e03fbfcf6144e18b186adac252fb92dce638eb4fe0e3367eef44b5074a6457e
        korkor/xtsv/coreference_with_ud_dependency/dev/huwiki_58.tsv: f1061adf02cca488aae7919cd8b1eb6257fb98330a9ee62ec61f1d3cac07350d
        korkor/xtsv/coreference_with_ud_dependency/dev/huwiki_64.tsv: 6b8d2899aa9ce1e08bf6d64f271ff5623850a0f4c2731d5832d8d68dd8fe088c
        korkor/xtsv/coreference_with_ud_dependency/test/globv_28.tsv: 65312efe6e5c4611eb42e84af00312c8b0ab22c0919772f182228bd1b76cc114
        korkor/xtsv/coreference_with_ud_dependency/test/globv_30.tsv: 19ce54a4bed3a2236a5a66ebc4bd3d8d94c0793b0a5ed28041b9098988978eb8
        korkor/xtsv/coreference_with_ud_dependency/test/globv_31.tsv: 84edcf296c72a9be0e843a463b1623a51669c96e146a69dc3fd385c1a60468ed
        korkor/xtsv/coreference_with_ud_dependency/test/huwiki_54.tsv: 7140d9c25310cd545b794a6fbb1581526c6c2cfcb5a315381d3f0549687dc48c
        korkor/xtsv/coreference_with_ud_dependency/test/huwiki_55.tsv: 88860ece76a007ac83987ec047e143725eabc8bdc13cd43347f7c3796d2fb81c
        korkor/xtsv/coreference_with_ud_dependency/test/huwiki_59.tsv: b88c135ae2f1ff1229128098e29ce30cfaf45050586149349da07781c9d62eb0
        korkor/xtsv/coreference_with_ud_dependency/test/huwiki_60.tsv: 5f43cf9525b5447edcddaaf99cd52a926060f597cf33a7a48cdfc110f50959df
        korkor/xtsv/coreference_with_ud_dependency/test/huwiki_61.tsv: ef406cccfb92f03f7f90e3b926a56c1067826cc628821c8b37f703e63c914b91
        korkor/xtsv/coreference_with_ud_dependency/test/huwiki_63.tsv: 7d620c8b7e76568af1c3fe3426a76f0a121838861fe76b7c78dab8bfe2bcdbb4
        korkor/xtsv/coreference_with_ud_dependency/train/globv_1.tsv: a37b549fc9daccd68b032c783672cd58228682faa8af8ba4e28bcec060d918d8
        korkor/xtsv/coreference_with_ud_dependency/train/globv_10.tsv: c9b522feefb4d50178201a1e887f58793ffc2a08ea47434cde9116a483363a8b
        korkor/xtsv/coreference_with_ud_dependency/train/globv_11.tsv: 3c022cc4456bf0a9af4edd2a3683c3eee17505da92b9b2b3444da69ffd172345
        korkor/xtsv/coreference_with_ud_dependency/train/globv_12.tsv: 2696ac0b8e78d2019b22d76a1022bf09e030ca711ebacea9c4f1fd29d6f33cea
        korkor/xtsv/coreference_with_ud_dependency/train/globv_13.tsv: d1188d8b51ac64a4ad808aae5ebf8d558c96cd847fa37c37e0578036de557291
        korkor/xtsv/coreference_with_ud_dependency/train/globv_14.tsv: cc96163ef1e647ddcec62206525e65671945710edf88647d2729211b105bd8aa
        korkor/xtsv/coreference_with_ud_dependency/train/globv_15.tsv: 4a5250c7a2b5548ead46c4bc971c239458519f0b4fc62dfadc342f4614732015
        korkor/xtsv/coreference_with_ud_dependency/train/globv_16.tsv: c54f5395d8e34c3489057de2ac2319431bc227b48580535b6c5144b02d472861
        korkor/xtsv/coreference_with_ud_dependency/train/globv_17.tsv: 73629288d03c8acb48e7ae3eea665386cfa013126463867853a68fa429c8670f
        korkor/xtsv/coreference_with_ud_dependency/train/globv_18.tsv: d4f1f4cc2c41d46c24f2044cad5fe80493dd1905f108771f5139b3133b3b8b56
        korkor/xtsv/coreference_with_ud_dependency/train/globv_19.tsv: 6451ca5c55e9ea9e0fcffb590227b06f48a2b2c4b0e1c69a859ab71263cc7bd7
        korkor/xtsv/coreference_with_ud_dependency/train/globv_2.tsv: ee4dafe23c508996ccac1d20f17f856bff985c12ce3e55c5fd02803d04dca020
        korkor/xtsv/coreference_with_ud_dependency/train/globv_20.tsv: eca203fc97f371e433f6fe36e01841c2cfb31ea4c21bdedd3744247f2227d4a3
        korkor/xtsv/coreference_with_ud_dependency/train/globv_21.tsv: e6fbbc0ec3989b2dd54070dc27f1c9becb1b5aa0d63a59aa87b099ddd8bede38
        korkor/xtsv/coreference_with_ud_dependency/train/globv_22.tsv: 32f6566e11c752ff8d8035136eb71df0c88ec473013e001784969f4098cd0808
        korkor/xtsv/coreference_with_ud_dependency/train/globv_23.tsv: 2b4255344019ec4e837571321785599201dd26ff0928c5f6de8c1392cc0900fc
        korkor/xtsv/coreference_with_ud_dependency/train/globv_24.tsv: f5cd86b76647ab931e3c38220e0807449f6cf513fa118b75c00c3e0df274ffee
        korkor/xtsv/coreference_with_ud_dependency/train/globv_25.tsv: 29935b014e8e95e83715f377727958802518005def86dc12a7c4e81fd1873cf9
        korkor/xtsv/coreference_with_ud_dependency/train/globv_26.tsv: 97eced30933a3a6c0796abc1aa6550f02e07b9644dd38463378065701bf61b97
        korkor/xtsv/coreference_with_ud_dependency/train/globv_3.tsv: db241e5a599aed65522e881c2bf198d6a80887b8b1cbe9898596071c48d436c1
        korkor/xtsv/coreference_with_ud_dependency/train/globv_4.tsv: f467f0f299ea84d1f026293a9c8e1d46ad34592df0c0fb74d26eda7b19988ced
        korkor/xtsv/coreference_with_ud_dependency/train/globv_5.tsv: 015df7ae29dfc19264dcdd0075a4db29cad86dfddf44f7aca5987c0e299488c6
        korkor/xtsv/coreference_with_ud_dependency/train/globv_6.tsv: 41b26f7d7fa26745bf581cab2f7ee5867a51fe86cf6db2799f69535997db4103
        korkor/xtsv/coreference_with_ud_dependency/train/globv_7.tsv: 8145947ceb4eaa4ad6b3bd834b9fdd79637b9f14779da5f031fb7493c712d567
        korkor/xtsv/coreference_with_ud_dependency/train/globv_8.tsv: 7cb0383732fbb274fcea2addc2a4c51bdef7cec0049b1e11e9ca2625e982a0f1
        korkor/xtsv/coreference_with_ud_dependency/train/globv_9.tsv: cf8e33e762ce4981fdde065c32c8904235a18a642914aaf15a144132033d16b4
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_1.tsv: 20c8f5ffe5ade34f2b7078fb3c5bafbdf64cb179d6dc44433ae80951f03f244a
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_10.tsv: 2df667fe48446ae70cdfae67274f58f1bc8fd3e8e3ca241b5fee1022c0d3ba9b
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_11.tsv: 259eb41645f794abbc140a959a446933678e1c78e309d9fdc43f2ebf2ff86609
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_12.tsv: ca2d99886d492f3098701a420fd56829bfd85ea531d445389c03e3626c07da41
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_13.tsv: 32761ddc4ad5afbfece0327bc4e226bf10f18dafc19f272d955b4aa68581ed58
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_14.tsv: fb7eb5b6b610779fd9c158f5b67f7ca5d0fedc73ccf1bcc4fec9f242e35f718f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_15.tsv: a07ed36f8a7b62cd85507074beef767fef9f24f845eb8fe4ca306f903ebc691e
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_16.tsv: 428bc5e4a52ec34b1faff7e39b55c4fdd6448904ffdbb900b0800c074763580b
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_17.tsv: 37ab45b993838f8ccca579868d2e507de8f812ece041ab5c4fa668c6ba2e951c
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_18.tsv: 6f6de34f9479e75da9d0ea8ad48353fee7f0f8f597b348d7ed526aa20cf24535
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_19.tsv: 670b59fec44592a8592a53d4a6bc289ba3561763e1b22089a48121ad287cb67f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_2.tsv: 7da03df15f7010427e6d1e8e815e8b887fd28d5699dd13d3ffe61168aa0ffdb3
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_20.tsv: edf887f25ca83677e21e539b2b9645af4cd1c01a18cced394c0d8457ac79357f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_21.tsv: d3997fcf4299b861a714b707f78bd9da38d0fd80d4a795dcfc8a90a5a1365ae6
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_22.tsv: bc8f52c64965350d54ccdbeb34cbbd40681b3e42e6b25e1f63d1751953ffa7e8
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_23.tsv: 0a9792ccbe918bf008b69f3a93ada986e5f62baa03400a7a5bf04cb9cc52a024
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_24.tsv: 70cf45ebc273f3e26b1454a4b249be2ba77aec9c55e9adb748a074d61c6e6679
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_25.tsv: 5845b43d09896c077de6fc4ece3059ebb32a7d8b257e48651da09899520751fc
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_26.tsv: f9636517588fb999ded947941b6d8130924b60d0858fe48bf144360804ec204f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_27.tsv: a4d1b96432cba342ef05c129f037e8bd5882214beba747b7ec43fc3627cc5a4d
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_28.tsv: a184443057da02d50149fd09d4aa8a94b225e23f9aebd76b44b0a80e7acb4305
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_29.tsv: ad9b42711f77cf0276ee61865a056b036240394fd85dfe459cae210c7be7807f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_3.tsv: 54a9986f1b0b76fd00b6384f9956508509316ae40e967b592eb9c55a7b529f3a
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_31.tsv: 90df9bf2496180317a06047ac4a8a6c9a63d6af6b27c3640e8260794d7f7771e
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_32.tsv: d6c3fc175bd911457b5ed9e398a18d34bc994454d93433ee375ca58052b2cd14
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_33.tsv: caf4daddfc42af2958eeb544c8780062dee755f816632cc6542d23fdd28a69bd
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_34.tsv: 6defc92163463ed800d2ed326b8f544ce9e38a15214a824d6566e54e1c9ca783
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_35.tsv: 47854a0ebccd9d6de9af160a4f852109acbfd6cdcde50068a1e91c04548d504f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_36.tsv: 8677df6abc5b682272fef6f6e45501fe3512d679485d4aebfaf129748006df17
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_37.tsv: 5505f1dbd66ed7c5f6aac0bdda9e0c6663a9c171ec68705e654dea86869504d2
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_38.tsv: 866dfb854c44782df3f262ca187eae22ab1cc597a8f6b5afb6b5d7083f594736
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_39.tsv: 60cb9b0d52192d46ae06f23ba3535c1e96cae6226deb67ddd869b839b72b4cdc
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_4.tsv: 78786de5dda3df89ca2b5e219d8adc8f9575854df7172bf2eedfa332b986831a
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_40.tsv: e1a6840571ccd224915574772163d890efd985829b08b24c70c39e752430e853
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_41.tsv: db39b305b4088ced0ba3499e67042fc9e3b7bd3422bde8c0b51d3af6310fb0d6
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_42.tsv: 7b56140c2a5ced9b1e69712d9ac89f15096f86bf3e915535c0da2a3c52593bbd
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_43.tsv: 6e39cdfa65b9331d33d6ea67e8391e1f0bdcb648e54196173fcfbb11d9b58e6f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_45.tsv: b553943e7eaa6eafb9482c75a15bbdd4b06c3c20750d9d3dab8082941aef61bf
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_46.tsv: e6ab6e904052677c38743bba9b81b1e6b6c5d013eb9841598099d1be4f52cc2f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_47.tsv: 7888cb7da432bcee2be8f8cc59502d7047d6e21f6af68e44a11d114c8a327680
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_48.tsv: e2c99d678edf828026c9216d41fa93672553ad53cf4c051ce8e25b684b6bd846
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_49.tsv: 4ee6352718f8e1a611b95a410e70ebf0692d3de26d83a7adb480c35c3af69dae
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_5.tsv: 7593ba04ce1b97c57fd1943ba41bd36694fb94e0e4bb443da589a6f65f8c090a
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_50.tsv: 5a6f78b2bd9eeaf9864012789d63bd9872ddcf30ac24feb813e15bf67eeee11d
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_51.tsv: 3400fdba222703b62a4655ce54ea75ad1102d833ca5c2ad7196ed84595ee92d6
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_6.tsv: ba140bb7067b6ba995e5d3bd349e0bd23fe3f053fea4d783e4b5fb077e817b60
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_62.tsv: 8c03e3015709951c8d03b18a128cf569384b0163c947b80f5bc510e91772076f
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_7.tsv: 55f139ed740ea126b862826f33421c1668641e410a6d92e4c826a45b6bba7e67
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_8.tsv: 14420449cae226483aa1d2a042a0f5fe49a2e7659abc76829efb13773b5a75c8
        korkor/xtsv/coreference_with_ud_dependency/train/huwiki_9.tsv: bd5ceb8c172e71770c1fc9f834a2959fb21562d82528478f82a49dd7b61f0b9d

korkor-overt:
  language: hu
  texts: news and Wikipedia
  description: >-
    KorKor's overt form has the same Hungarian texts and trees, but its dropped pronouns are not mentions, as in ACE.
  licence: *korkor-licence
  notice: *korkor-notice
  credit: *korkor-credit
  split: *korkor-split
  origins: *korkor-origins
