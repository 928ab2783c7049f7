<?xml version="1.0" encoding="UTF-8"?>
<!-- A toy lexicon in VerbNet's format. It borrows VerbNet's class ids and role names, but is no part of it. -->
<LEXICON>
  <VNCLASS ID="give-13.1">
    <MEMBERS>
      <MEMBER name="give-back"/>
      <MEMBER name="lend"/>
      <MEMBER name="pass"/>
      <MEMBER name="refund"/>
    </MEMBERS>
    <THEMROLES>
      <THEMROLE type="Agent"/>
      <THEMROLE type="Theme"/>
      <THEMROLE type="Recipient"/>
    </THEMROLES>
    <FRAMES>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="to"/><NP value="Recipient"/></SYNTAX>
      </FRAME>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Recipient"/><NP value="Theme"/></SYNTAX>
      </FRAME>
    </FRAMES>
    <SUBCLASSES>
      <VNSUBCLASS ID="give-13.1-1">
        <MEMBERS>
          <MEMBER name="give"/>
          <MEMBER name="lease"/>
          <MEMBER name="rent"/>
          <MEMBER name="sell"/>
        </MEMBERS>
        <THEMROLES>
          <THEMROLE type="Asset"/>
        </THEMROLES>
        <FRAMES>
          <FRAME>
            <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="for"/><NP value="Asset"/></SYNTAX>
          </FRAME>
        </FRAMES>
      </VNSUBCLASS>
    </SUBCLASSES>
  </VNCLASS>
  <VNCLASS ID="get-13.5.1">
    <MEMBERS>
      <MEMBER name="book"/>
      <MEMBER name="buy"/>
      <MEMBER name="catch"/>
      <MEMBER name="fetch"/>
      <MEMBER name="get"/>
      <MEMBER name="hire"/>
      <MEMBER name="order"/>
      <MEMBER name="reserve"/>
    </MEMBERS>
    <THEMROLES>
      <THEMROLE type="Agent"/>
      <THEMROLE type="Theme"/>
      <THEMROLE type="Source"/>
      <THEMROLE type="Beneficiary"/>
    </THEMROLES>
    <FRAMES>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="from"/><NP value="Source"/></SYNTAX>
      </FRAME>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="for"/><NP value="Beneficiary"/></SYNTAX>
      </FRAME>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Beneficiary"/><NP value="Theme"/></SYNTAX>
      </FRAME>
    </FRAMES>
  </VNCLASS>
  <VNCLASS ID="say-37.7">
    <MEMBERS>
      <MEMBER name="break"/>
      <MEMBER name="mention"/>
      <MEMBER name="remark"/>
    </MEMBERS>
    <THEMROLES>
      <THEMROLE type="Agent"/>
      <THEMROLE type="Topic"/>
      <THEMROLE type="Recipient"/>
    </THEMROLES>
    <FRAMES>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Topic"/><PREP value="to"/><NP value="Recipient"/></SYNTAX>
      </FRAME>
    </FRAMES>
    <SUBCLASSES>
      <VNSUBCLASS ID="say-37.7-1">
        <MEMBERS>
          <MEMBER name="announce"/>
          <MEMBER name="claim"/>
          <MEMBER name="declare"/>
          <MEMBER name="report"/>
          <MEMBER name="say"/>
          <MEMBER name="state"/>
        </MEMBERS>
        <FRAMES>
          <FRAME>
            <SYNTAX><NP value="Agent"/><VERB/><NP value="Topic"><SYNRESTRS><SYNRESTR Value="+" type="that_comp"/></SYNRESTRS></NP></SYNTAX>
          </FRAME>
        </FRAMES>
      </VNSUBCLASS>
    </SUBCLASSES>
  </VNCLASS>
  <VNCLASS ID="run-51.3.2">
    <MEMBERS>
      <MEMBER name="crawl"/>
      <MEMBER name="hurry"/>
      <MEMBER name="jog"/>
      <MEMBER name="march"/>
      <MEMBER name="run"/>
      <MEMBER name="swim"/>
      <MEMBER name="trot"/>
      <MEMBER name="walk"/>
    </MEMBERS>
    <THEMROLES>
      <THEMROLE type="Theme"/>
      <THEMROLE type="Trajectory"/>
      <THEMROLE type="Destination"/>
    </THEMROLES>
    <FRAMES>
      <FRAME>
        <SYNTAX><NP value="Theme"/><VERB/><PREP value="across along over through"/><NP value="Trajectory"/></SYNTAX>
      </FRAME>
      <FRAME>
        <SYNTAX><NP value="Theme"/><VERB/><PREP value="into onto to"/><NP value="Destination"/></SYNTAX>
      </FRAME>
    </FRAMES>
  </VNCLASS>
  <VNCLASS ID="conduct-111.1">
    <MEMBERS>
      <MEMBER name="conduct"/>
      <MEMBER name="manage"/>
      <MEMBER name="operate"/>
      <MEMBER name="run"/>
    </MEMBERS>
    <THEMROLES>
      <THEMROLE type="Agent"/>
      <THEMROLE type="Theme"/>
    </THEMROLES>
    <FRAMES>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/></SYNTAX>
      </FRAME>
    </FRAMES>
  </VNCLASS>
  <VNCLASS ID="eat-39.1">
    <MEMBERS>
      <MEMBER name="drink"/>
      <MEMBER name="eat"/>
    </MEMBERS>
    <THEMROLES>
      <THEMROLE type="Agent"/>
      <THEMROLE type="Patient"/>
    </THEMROLES>
    <FRAMES>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/></SYNTAX>
      </FRAME>
    </FRAMES>
  </VNCLASS>
  <VNCLASS ID="break-45.1">
    <MEMBERS>
      <MEMBER name="break"/>
      <MEMBER name="crack"/>
      <MEMBER name="crush"/>
      <MEMBER name="shatter"/>
      <MEMBER name="smash"/>
      <MEMBER name="snap"/>
      <MEMBER name="tear"/>
    </MEMBERS>
    <THEMROLES>
      <THEMROLE type="Agent"/>
      <THEMROLE type="Patient"/>
      <THEMROLE type="Instrument"/>
    </THEMROLES>
    <FRAMES>
      <FRAME>
        <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/><PREP value="with"/><NP value="Instrument"/></SYNTAX>
      </FRAME>
      <FRAME>
        <SYNTAX><NP value="Patient"/><VERB/></SYNTAX>
      </FRAME>
    </FRAMES>
  </VNCLASS>
</LEXICON>
