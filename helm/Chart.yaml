apiVersion: v2
name: verbsense
description: Verb senses, VerbNet classes and semantic roles as a service
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
