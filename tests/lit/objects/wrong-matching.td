// RUN: not tdgen --check -I %S/Inputs %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Toy.td"

// CHECK: [[@LINE+1]]:1: error: Matching is '(', which is no POSIX extended regular expression
def : Directive<".short", SwitchesFeatures> { let Matching = "("; let On = [FeatureShort]; }
// CHECK: [[@LINE+1]]:1: error: ChoosesPIC does not read Matching
def : Directive<".pic", ChoosesPIC> { let Matching = "a"; }

def : Directive<".mode", SwitchesFeatures> { let Matching = "a"; let On = [FeatureShort]; }
def : Directive<".mode", SwitchesFeatures> { let Matching = "b"; let Off = [FeatureShort]; }
// CHECK: [[@LINE+1]]:1: error: the directive '.mode' is described twice
def : Directive<".mode", SwitchesFeatures> { let On = [FeatureShort]; }
