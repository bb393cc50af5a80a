<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<full-text-retrieval-response xmlns="http://www.elsevier.com/xml/svapi/article/dtd" xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<coredata><prism:doi>10.5555/invented.1002</prism:doi><dc:title>Divalent metals steer triethylamine gels from AFI to CHA</dc:title><prism:publicationName>Journal of Invented Porous Solids</prism:publicationName><prism:coverDate>2023-06-01</prism:coverDate></coredata>
<originalText>
<xocs:doc xmlns:xocs="http://www.elsevier.com/xml/xocs/dtd" xmlns="http://www.elsevier.com/xml/ja/dtd" xmlns:ce="http://www.elsevier.com/xml/common/dtd" xmlns:sb="http://www.elsevier.com/xml/common/struct-bib/dtd">
<xocs:meta><xocs:srctitle>Journal of Invented Porous Solids</xocs:srctitle><xocs:doi>10.5555/invented.1002</xocs:doi><xocs:cover-date-year>2023</xocs:cover-date-year></xocs:meta>
<xocs:serial-item>
<article version="5.5" xml:lang="en" docsubtype="fla">
<item-info><jid>INVENT</jid><aid>1002</aid><ce:pii>S0000-0000(23)01002-0</ce:pii><ce:doi>10.5555/invented.1002</ce:doi><ce:copyright type="unknown" year="2023"/></item-info>
<ce:floats>
<ce:table xmlns="http://www.elsevier.com/xml/common/cals/dtd" id="t1" frame="topbot"><ce:label>Table 1</ce:label>
<ce:caption><ce:simple-para>Gel compositions<ce:cross-ref refid="t1a"><ce:sup loc="post">a</ce:sup></ce:cross-ref> and phases obtained.</ce:simple-para></ce:caption>
<tgroup cols="7">
<colspec colnum="1" colname="col1"/><colspec colnum="2" colname="col2"/><colspec colnum="3" colname="col3"/><colspec colnum="4" colname="col4"/><colspec colnum="5" colname="col5"/><colspec colnum="6" colname="col6"/><colspec colnum="7" colname="col7"/>
<thead>
<row><ce:entry morerows="1">Sample</ce:entry><ce:entry namest="col2" nameend="col5">Molar amounts</ce:entry><ce:entry morerows="1">Time (h)</ce:entry><ce:entry morerows="1">Phase</ce:entry></row>
<row><ce:entry>ZnO</ce:entry><ce:entry>CoO</ce:entry><ce:entry>MgO</ce:entry><ce:entry>TEA</ce:entry></row>
</thead>
<tbody>
<row><ce:entry>A</ce:entry><ce:entry>–</ce:entry><ce:entry>–</ce:entry><ce:entry>–</ce:entry><ce:entry morerows="4">1.5</ce:entry><ce:entry>24</ce:entry><ce:entry>AlPO-5</ce:entry></row>
<row><ce:entry>Z-1</ce:entry><ce:entry>0.1</ce:entry><ce:entry>–</ce:entry><ce:entry>–</ce:entry><ce:entry>24</ce:entry><ce:entry>ZnAPO-5 + ZnAPO-34</ce:entry></row>
<row><ce:entry>Z-2</ce:entry><ce:entry>0.4</ce:entry><ce:entry>–</ce:entry><ce:entry>–</ce:entry><ce:entry>48</ce:entry><ce:entry>ZnAPO-34</ce:entry></row>
<row><ce:entry>C-1</ce:entry><ce:entry>–</ce:entry><ce:entry>0.4</ce:entry><ce:entry>–</ce:entry><ce:entry>48</ce:entry><ce:entry>CoAPO-34</ce:entry></row>
<row><ce:entry>M-1</ce:entry><ce:entry>–</ce:entry><ce:entry>–</ce:entry><ce:entry>0.1</ce:entry><ce:entry>24</ce:entry><ce:entry>MgAPO-5</ce:entry></row>
<row><ce:entry>M-2</ce:entry><ce:entry>–</ce:entry><ce:entry>–</ce:entry><ce:entry>0.1</ce:entry><ce:entry>0.3</ce:entry><ce:entry>24</ce:entry><ce:entry>Tridymite<ce:cross-ref refid="t1b"><ce:sup loc="post">b</ce:sup></ce:cross-ref></ce:entry></row>
</tbody>
</tgroup>
<ce:table-footnote id="t1a"><ce:label>a</ce:label><ce:note-para>All gels also contain 1.0 Al<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf> : 1.0 P<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">5</ce:inf> : 50 H<ce:inf loc="post">2</ce:inf>O.</ce:note-para></ce:table-footnote>
<ce:table-footnote id="t1b"><ce:label>b</ce:label><ce:note-para>Dense AlPO<ce:inf loc="post">4</ce:inf>.</ce:note-para></ce:table-footnote>
</ce:table>
<ce:table xmlns="http://www.elsevier.com/xml/common/cals/dtd" id="t2" frame="topbot"><ce:label>Table 2</ce:label>
<ce:caption><ce:simple-para>Methanol conversion after 1<ce:hsp sp="0.25"/>h at 673<ce:hsp sp="0.25"/>K.</ce:simple-para></ce:caption>
<tgroup cols="3">
<colspec colnum="1" colname="col1"/><colspec colnum="2" colname="col2"/><colspec colnum="3" colname="col3"/>
<thead>
<row><ce:entry colname="col1">Catalyst</ce:entry><ce:entry colname="col2">Conversion (%)</ce:entry><ce:entry colname="col3">Light olefins (%)</ce:entry></row>
</thead>
<tbody>
<row><ce:entry colname="col1">ZnAPO-34</ce:entry><ce:entry colname="col2">96</ce:entry><ce:entry colname="col3">78</ce:entry></row>
<row><ce:entry colname="col1">CoAPO-34</ce:entry><ce:entry colname="col2">100</ce:entry><ce:entry colname="col3">82</ce:entry></row>
<row><ce:entry colname="col1">H-ZSM-5</ce:entry><ce:entry colname="col2">100</ce:entry><ce:entry colname="col3">41</ce:entry></row>
</tbody>
</tgroup>
</ce:table>
</ce:floats>
<head>
<ce:article-footnote><ce:note-para>This article is invented test data. It reports no real experiment, and its references do not exist.</ce:note-para></ce:article-footnote>
<ce:title>Divalent metals steer triethylamine gels from AFI to CHA</ce:title>
<ce:author-group><ce:collaboration><ce:text>Invented test data</ce:text></ce:collaboration></ce:author-group>
<ce:abstract class="author"><ce:section-title>Abstract</ce:section-title><ce:abstract-sec><ce:simple-para>Zinc, cobalt and magnesium were added to aluminophosphate gels. At high metal contents the large-pore AFI phase gives way to chabazite-type solids that convert methanol to olefins.</ce:simple-para></ce:abstract-sec></ce:abstract>
</head>
<body>
<ce:sections>
<ce:section id="s1"><ce:label>1</ce:label><ce:section-title>Introduction</ce:section-title>
<ce:para>SAPO-34 is usually synthesized from morpholine or tetraethylammonium gels at 200<ce:hsp sp="0.25"/>°C <ce:cross-ref refid="r1">[1]</ce:cross-ref>. MnAPO-11 has been prepared with diisopropylamine <ce:cross-ref refid="r2">[2]</ce:cross-ref>, and fluoride allows a triclinic AlPO<ce:inf loc="post">4</ce:inf>-34 to form with no heteroatom at all <ce:cross-ref refid="r3">[3]</ce:cross-ref>. The part played by divalent cations has been studied less systematically.</ce:para>
</ce:section>
<ce:section id="s2"><ce:label>2</ce:label><ce:section-title>Experimental</ce:section-title>
<ce:section id="s2.1"><ce:label>2.1</ce:label><ce:section-title>Materials</ce:section-title>
<ce:para>Pseudoboehmite (73<ce:hsp sp="0.25"/>wt% Al<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf>), orthophosphoric acid (85<ce:hsp sp="0.25"/>wt%), triethylamine (TEA, 99%) and the acetates of zinc, cobalt and magnesium were used as received. H-ZSM-5 (Si/Al<ce:hsp sp="0.25"/>=<ce:hsp sp="0.25"/>40) was bought for comparison.</ce:para>
</ce:section>
<ce:section id="s2.2"><ce:label>2.2</ce:label><ce:section-title>Preparation of the molecular sieves</ce:section-title>
<ce:para>The metal acetate was dissolved in the diluted acid, the alumina was added, and TEA was introduced after 2<ce:hsp sp="0.25"/>h. Each gel was aged for 4<ce:hsp sp="0.25"/>h at room temperature and then crystallized at 453<ce:hsp sp="0.25"/>K for the time listed in <ce:cross-ref refid="t1">Table 1</ce:cross-ref><ce:float-anchor refid="t1"/>. Products were recovered by centrifugation, dried at 383<ce:hsp sp="0.25"/>K overnight and calcined at 823<ce:hsp sp="0.25"/>K for 5<ce:hsp sp="0.25"/>h.</ce:para>
</ce:section>
<ce:section id="s2.3"><ce:label>2.3</ce:label><ce:section-title>Catalytic tests</ce:section-title>
<ce:para>Methanol (WHSV 2<ce:hsp sp="0.25"/>h<ce:sup loc="post">−1</ce:sup>) was passed over 0.3<ce:hsp sp="0.25"/>g of catalyst at 673<ce:hsp sp="0.25"/>K for 6<ce:hsp sp="0.25"/>h.</ce:para>
</ce:section>
</ce:section>
<ce:section id="s3"><ce:label>3</ce:label><ce:section-title>Results</ce:section-title>
<ce:para>The metal-free gel gave AlPO-5. Raising the zinc content first produced a mixture and then pure ZnAPO-34. With too little amine only a dense phase formed. <ce:cross-ref refid="t2">Table 2</ce:cross-ref><ce:float-anchor refid="t2"/> compares the catalysts.</ce:para>
</ce:section>
<ce:section id="s4"><ce:label>4</ce:label><ce:section-title>Conclusion</ce:section-title>
<ce:para>Framework charge, rather than the identity of the metal, selects the chabazite cage.</ce:para>
</ce:section>
</ce:sections>
</body>
<tail>
<ce:bibliography><ce:section-title>References</ce:section-title><ce:bibliography-sec>
<ce:bib-reference id="r1"><ce:label>[1]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Templates for SAPO-34</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2003</sb:date></sb:issue><ce:doi>10.5555/cited.1002.1</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r2"><ce:label>[2]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Manganese in AlPO-11</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2006</sb:date></sb:issue><ce:doi>10.5555/cited.1002.2</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r3"><ce:label>[3]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>A fluoride route to aluminophosphate chabazite</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2009</sb:date></sb:issue><ce:doi>10.5555/cited.1002.3</ce:doi></sb:host></sb:reference></ce:bib-reference>
</ce:bibliography-sec></ce:bibliography>
</tail>
</article>
</xocs:serial-item>
</xocs:doc>
</originalText>
</full-text-retrieval-response>
