<?xml version="1.0"?>
<!DOCTYPE game SYSTEM "game.dtd">
<!-- A small map written for these samples: two powers, seven lands and one sea. -->
<game>
  <info name="Two Rivers" version="1.0"/>
  <loader javaClass="games.strategy.triplea.TripleA"/>
  <triplea minimumVersion="1.9"/>
  <map>
    <territory name="Northgate"/>
    <territory name="Millbrook"/>
    <territory name="Highfell"/>
    <territory name="Fordham"/>
    <territory name="Marsh"/>
    <territory name="Redcliff"/>
    <territory name="Southmoor"/>
    <territory name="The Sound" water="true"/>
    <connection t1="Northgate" t2="Millbrook"/>
    <connection t1="Millbrook" t2="Fordham"/>
    <connection t1="Millbrook" t2="Highfell"/>
    <connection t1="Highfell" t2="Fordham"/>
    <connection t1="Highfell" t2="Marsh"/>
    <connection t1="Fordham" t2="Marsh"/>
    <connection t1="Fordham" t2="Redcliff"/>
    <connection t1="Marsh" t2="Redcliff"/>
    <connection t1="Redcliff" t2="Southmoor"/>
    <connection t1="The Sound" t2="Northgate"/>
    <connection t1="The Sound" t2="Southmoor"/>
  </map>
  <resourceList>
    <resource name="PUs"/>
  </resourceList>
  <playerList>
    <player name="Northerners" optional="false"/>
    <player name="Southerners" optional="false"/>
    <alliance player="Northerners" alliance="North"/>
    <alliance player="Southerners" alliance="South"/>
  </playerList>
  <unitList>
    <unit name="infantry"/>
    <unit name="armour"/>
    <unit name="fighter"/>
    <unit name="battleship"/>
    <unit name="factory"/>
  </unitList>
  <gamePlay>
    <delegate name="initDelegate" javaClass="games.strategy.triplea.delegate.InitializationDelegate" display="Initializing Delegates"/>
    <delegate name="purchase" javaClass="games.strategy.triplea.delegate.PurchaseDelegate" display="Purchase Units"/>
    <delegate name="move" javaClass="games.strategy.triplea.delegate.MoveDelegate" display="Combat Move"/>
    <delegate name="battle" javaClass="games.strategy.triplea.delegate.BattleDelegate" display="Combat"/>
    <delegate name="place" javaClass="games.strategy.triplea.delegate.PlaceDelegate" display="Place Units"/>
    <delegate name="endTurn" javaClass="games.strategy.triplea.delegate.EndTurnDelegate" display="Turn Complete"/>
    <delegate name="endRound" javaClass="games.strategy.triplea.delegate.EndRoundDelegate" display="Round Complete"/>
    <sequence>
      <step name="gameInitDelegate" delegate="initDelegate" maxRunCount="1"/>
      <step name="northPurchase" delegate="purchase" player="Northerners"/>
      <step name="northCombatMove" delegate="move" player="Northerners"/>
      <step name="northBattle" delegate="battle" player="Northerners"/>
      <step name="northNonCombatMove" delegate="move" player="Northerners" display="Non Combat Move"/>
      <step name="northPlace" delegate="place" player="Northerners"/>
      <step name="northEndTurn" delegate="endTurn" player="Northerners"/>
      <step name="southPurchase" delegate="purchase" player="Southerners"/>
      <step name="southCombatMove" delegate="move" player="Southerners"/>
      <step name="southBattle" delegate="battle" player="Southerners"/>
      <step name="southNonCombatMove" delegate="move" player="Southerners" display="Non Combat Move"/>
      <step name="southPlace" delegate="place" player="Southerners"/>
      <step name="southEndTurn" delegate="endTurn" player="Southerners"/>
      <step name="endRoundStep" delegate="endRound"/>
    </sequence>
  </gamePlay>
  <production>
    <productionRule name="buyInfantry">
      <cost resource="PUs" quantity="3"/>
      <result resourceOrUnit="infantry" quantity="1"/>
    </productionRule>
    <productionRule name="buyArmour">
      <cost resource="PUs" quantity="5"/>
      <result resourceOrUnit="armour" quantity="1"/>
    </productionRule>
    <productionRule name="buyFighter">
      <cost resource="PUs" quantity="10"/>
      <result resourceOrUnit="fighter" quantity="1"/>
    </productionRule>
    <productionFrontier name="production">
      <frontierRules name="buyInfantry"/>
      <frontierRules name="buyArmour"/>
      <frontierRules name="buyFighter"/>
    </productionFrontier>
    <playerProduction player="Northerners" frontier="production"/>
    <playerProduction player="Southerners" frontier="production"/>
  </production>
  <attachmentList>
    <attachment name="techAttachment" attachTo="Northerners" javaClass="games.strategy.triplea.attachments.TechAttachment" type="player">
      <option name="heavyBomber" value="false"/>
    </attachment>
    <attachment name="techAttachment" attachTo="Southerners" javaClass="games.strategy.triplea.attachments.TechAttachment" type="player">
      <option name="heavyBomber" value="false"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="infantry" javaClass="games.strategy.triplea.attachments.UnitAttachment" type="unitType">
      <option name="movement" value="1"/>
      <option name="attack" value="1"/>
      <option name="defense" value="2"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="armour" javaClass="games.strategy.triplea.attachments.UnitAttachment" type="unitType">
      <option name="movement" value="2"/>
      <option name="attack" value="3"/>
      <option name="defense" value="3"/>
      <option name="canBlitz" value="true"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="fighter" javaClass="games.strategy.triplea.attachments.UnitAttachment" type="unitType">
      <option name="movement" value="4"/>
      <option name="attack" value="3"/>
      <option name="defense" value="4"/>
      <option name="isAir" value="true"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="battleship" javaClass="games.strategy.triplea.attachments.UnitAttachment" type="unitType">
      <option name="movement" value="2"/>
      <option name="attack" value="4"/>
      <option name="defense" value="4"/>
      <option name="isSea" value="true"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="factory" javaClass="games.strategy.triplea.attachments.UnitAttachment" type="unitType">
      <option name="isFactory" value="true"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Northgate" javaClass="games.strategy.triplea.attachments.TerritoryAttachment" type="territory">
      <option name="production" value="8"/>
      <option name="capital" value="Northerners"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Millbrook" javaClass="games.strategy.triplea.attachments.TerritoryAttachment" type="territory">
      <option name="production" value="3"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Highfell" javaClass="games.strategy.triplea.attachments.TerritoryAttachment" type="territory">
      <option name="production" value="2"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Fordham" javaClass="games.strategy.triplea.attachments.TerritoryAttachment" type="territory">
      <option name="production" value="2"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Marsh" javaClass="games.strategy.triplea.attachments.TerritoryAttachment" type="territory">
      <option name="production" value="1"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Redcliff" javaClass="games.strategy.triplea.attachments.TerritoryAttachment" type="territory">
      <option name="production" value="3"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Southmoor" javaClass="games.strategy.triplea.attachments.TerritoryAttachment" type="territory">
      <option name="production" value="8"/>
      <option name="capital" value="Southerners"/>
    </attachment>
  </attachmentList>
  <initialize>
    <ownerInitialize>
      <territoryOwner territory="Northgate" owner="Northerners"/>
      <territoryOwner territory="Millbrook" owner="Northerners"/>
      <territoryOwner territory="Highfell" owner="Northerners"/>
      <territoryOwner territory="Fordham" owner="Southerners"/>
      <territoryOwner territory="Marsh" owner="Southerners"/>
      <territoryOwner territory="Redcliff" owner="Southerners"/>
      <territoryOwner territory="Southmoor" owner="Southerners"/>
    </ownerInitialize>
    <unitInitialize>
      <unitPlacement unitType="factory" territory="Northgate" quantity="1" owner="Northerners"/>
      <unitPlacement unitType="infantry" territory="Northgate" quantity="3" owner="Northerners"/>
      <unitPlacement unitType="fighter" territory="Northgate" quantity="1" owner="Northerners"/>
      <unitPlacement unitType="infantry" territory="Millbrook" quantity="3" owner="Northerners"/>
      <unitPlacement unitType="armour" territory="Millbrook" quantity="2" owner="Northerners"/>
      <unitPlacement unitType="infantry" territory="Highfell" quantity="2" owner="Northerners"/>
      <unitPlacement unitType="infantry" territory="Fordham" quantity="1" owner="Southerners"/>
      <unitPlacement unitType="infantry" territory="Marsh" quantity="1" owner="Southerners"/>
      <unitPlacement unitType="infantry" territory="Redcliff" quantity="5" owner="Southerners"/>
      <unitPlacement unitType="armour" territory="Redcliff" quantity="4" owner="Southerners"/>
      <unitPlacement unitType="factory" territory="Southmoor" quantity="1" owner="Southerners"/>
      <unitPlacement unitType="infantry" territory="Southmoor" quantity="3" owner="Southerners"/>
      <unitPlacement unitType="fighter" territory="Southmoor" quantity="1" owner="Southerners"/>
      <unitPlacement unitType="battleship" territory="The Sound" quantity="1" owner="Northerners"/>
    </unitInitialize>
    <resourceInitialize>
      <resourceGiven player="Northerners" resource="PUs" quantity="13"/>
      <resourceGiven player="Southerners" resource="PUs" quantity="14"/>
    </resourceInitialize>
  </initialize>
  <propertyList>
    <property name="Low Luck" value="false" editable="true">
      <boolean/>
    </property>
    <property name="mapName" value="two_rivers" editable="false"/>
  </propertyList>
</game>
